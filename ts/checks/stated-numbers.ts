import type { Cell } from "../column/cell.js";
import type { TypedCol } from "../column/typed-col.js";
import { numberOfCell } from "../detect/structure/number-of-cell.js";

const hasShortFloats = (column: TypedCol): boolean =>
  column.kind === "F64" && column.chunks.some(({ values }) => values instanceof Float32Array);

/**
 * What a value in a checks document can be in this column, or nothing where it is no such value.
 * In 32 bits 0.3 is stored as 0.30000001192…, and a dataset's files may have either width.
 */
export function statedNumbers(cell: Cell, column: TypedCol): number[] {
  const value = numberOfCell(cell, column);
  if (Number.isNaN(value)) return [];
  const short = hasShortFloats(column) ? Math.fround(value) : value;
  return short === value || !Number.isFinite(short) ? [value] : [value, short];
}
