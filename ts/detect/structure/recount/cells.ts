import type { Codes } from "../../../column/chunk.js";
import { type NumberColumn, numberColumn } from "../../../column/kernel-column.js";
import { isNumberCol } from "../../../column/typed-col.js";
import type { ColumnIndex } from "../../../index/column-index.js";

/** Rust's `Cells`: a column for kernels that only test cells for equality. */
export type Cells = { codes: Codes } | { numbers: NumberColumn };

/** Codes where they are free, and else the numbers themselves, which spares a sort. */
export async function cellsOf(index: ColumnIndex): Promise<Cells> {
  const { column, levels } = index;
  const hasCodes = levels || !isNumberCol(column) || (column.kind === "F64" && column.exact);
  return hasCodes ? { codes: await index.codes() } : { numbers: numberColumn(column) };
}
