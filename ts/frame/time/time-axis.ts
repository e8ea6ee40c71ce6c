import type { ColumnIndex } from "../../index/column-index.js";
import type { IndexedColumn } from "../frame.js";

/** A column before it has a role. */
export interface UsableColumn extends IndexedColumn {
  readonly usable: ColumnIndex;
}

export interface TimeAxis {
  /** The columns that it is made from: one, or its parts, the largest unit first. */
  readonly columns: readonly IndexedColumn[];
  /** Of a date or datetime column, which is assembled where there are several parts. */
  readonly index: ColumnIndex;
  /** The columns that name a panel's entity. Empty where the table is no panel. */
  readonly entity: readonly IndexedColumn[];
  /** What one row is, where the axis settles it: "one hour", or "one station in one month". It holds no cell value. */
  readonly grain?: string;
}
