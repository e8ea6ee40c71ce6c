import { cellAt } from "../../../column/cell.js";
import { numberColumn, type TextColumn, textColumn } from "../../../column/kernel-column.js";
import { isNumberCol, type NumberCol, type TypedCol } from "../../../column/typed-col.js";
import type { ColumnIndex } from "../../../index/column-index.js";
import { defineKernel } from "../../../pool/kernel.js";
import type { Runner } from "../../../pool/runner.js";
import { countOrderings } from "./count-orderings.js";

const countEqualText = defineKernel<{ first: TextColumn; second: TextColumn }, number>("count_equal_text");

/** Text, and the exact digits of decimals that are too wide for 64 bits. */
function bytesOf(column: TypedCol): TextColumn | undefined {
  if (!isNumberCol(column)) return textColumn(column);
  return column.kind === "F64" && column.exact && !column.masked
    ? { chunks: column.exact.chunks, masked: [] }
    : undefined;
}

/** Whether cells that differ are sure to differ as floats. */
function fitsFloats({ column, numbers }: ColumnIndex): boolean {
  if (column.kind === "F64") return !column.exact;
  const largest = numbers ? Math.max(-numbers.min, numbers.max) : 0;
  return largest * Number(`1e${numberColumn(column as NumberCol).scale}`) <= Number.MAX_SAFE_INTEGER;
}

/** The rows in which both cells are present and equal, or undefined where the two cannot be compared exactly. */
async function countEqual(a: ColumnIndex, b: ColumnIndex, runner: Runner): Promise<number | undefined> {
  const [firstBytes, secondBytes] = [bytesOf(a.column), bytesOf(b.column)];
  if (firstBytes && secondBytes) return runner.run(countEqualText, { first: firstBytes, second: secondBytes });
  if (!isNumberCol(a.column) || !isNumberCol(b.column)) return undefined;
  const [first, second] = [numberColumn(a.column), numberColumn(b.column)];
  const areStoredAlike = first.domain !== "float" && first.domain === second.domain && first.scale === second.scale;
  if (!areStoredAlike && !(fitsFloats(a) && fitsFloats(b))) return undefined;
  const [count] = await countOrderings([[a, b]], runner, { allowed: 0 });
  return count?.equal;
}

/** Whether two columns have the same cells, and are missing in the same rows. */
export async function areIdentical(a: ColumnIndex, b: ColumnIndex, runner: Runner): Promise<boolean> {
  if (a.present !== b.present || a.distinct !== b.distinct) return false;
  // A few cells settle most pairs at once, and tell apart what is stored alike, such as true and 1.
  if (a.top.firstRows.some((row) => cellAt(a.column, row) !== cellAt(b.column, row))) return false;
  return (await countEqual(a, b, runner)) === a.present;
}
