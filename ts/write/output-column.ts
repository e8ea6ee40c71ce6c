import type { DataType } from "apache-arrow";
import { rowCountOf, type TypedCol } from "../column/typed-col.js";
import type { ArrowColumn } from "../read/raw-table.js";

/** What every writer takes. */
export interface OutputColumn {
  name: string;
  typed: TypedCol;
  /** Present only if the column is as its source gave it. Arrow and Parquet then keep its type and values. */
  arrow?: ArrowColumn;
  /** For a column that was changed: the source's type, which is kept wherever the new values fit it. */
  sourceType?: DataType;
}

export const rowCountOfAll = (columns: readonly OutputColumn[]): number =>
  columns.length > 0 ? rowCountOf(columns[0].typed) : 0;
