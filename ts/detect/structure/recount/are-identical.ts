import { cellAt } from "../../../column/cell.js";
import { type TextColumn, textColumn } from "../../../column/kernel-column.js";
import { isNumberCol } from "../../../column/typed-col.js";
import type { ColumnIndex } from "../../../index/column-index.js";
import { defineKernel } from "../../../pool/kernel.js";
import type { Runner } from "../../../pool/runner.js";
import { countOrderings } from "./count-orderings.js";

const countEqualText = defineKernel<{ first: TextColumn; second: TextColumn }, number>("count_equal_text");

/** Whether two columns have the same cells, and are missing in the same rows. */
export async function areIdentical(a: ColumnIndex, b: ColumnIndex, runner: Runner): Promise<boolean> {
  if (a.present !== b.present || a.distinct !== b.distinct) return false;
  // Exact cells settle most pairs at once, and tell apart what is equal only as a float, such as true and 1.
  if (a.top.firstRows.some((row) => cellAt(a.column, row) !== cellAt(b.column, row))) return false;
  if (isNumberCol(a.column) && isNumberCol(b.column)) {
    const [count] = await countOrderings([[a, b]], runner, { allowed: 0 });
    return count?.equal === a.present;
  }
  if (isNumberCol(a.column) || isNumberCol(b.column)) return false;
  const equal = await runner.run(countEqualText, { first: textColumn(a.column), second: textColumn(b.column) });
  return equal === a.present;
}
