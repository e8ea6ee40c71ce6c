// The table as detectors see it: indexed columns, each with a role, and the time axis.
import type { Cell } from "../column/cell.js";
import type { ColumnType } from "../column/typed-col.js";
import type { ColumnIndex } from "../index/column-index.js";
import type { ReaderNotes, SourceInfo } from "../read/raw-table.js";
import type { TimeAxis } from "./time/time-axis.js";

export const ROLES = [
  "identifier",
  "row-number",
  "time",
  "calendar-part",
  "dimension",
  "flag",
  "measure",
  "text",
] as const;

export type Role = (typeof ROLES)[number];

/** What the user knows. Each overrides what the frame would find. */
export interface Hints {
  roles?: Record<string, Role>;
  /** The time axis: one column, or its parts, such as a date and an hour. */
  time?: string | string[];
  /** The columns that name a panel's entity. */
  entity?: string | string[];
  /** Columns that get a card and no findings. They still count when rows are compared for duplicates. */
  exclude?: string[];
}

export interface UnusedHint {
  /** Such as `hints.time`. */
  hint: string;
  reason: string;
}

export interface IndexedColumn {
  readonly position: number;
  readonly name: string;
  readonly type: ColumnType;
  /** The data as it is. Cards, keys and duplicates read this. */
  readonly raw: ColumnIndex;
}

/** A value that stands for "missing". */
export interface Placeholder {
  readonly value: Cell;
  readonly count: number;
  readonly firstRow: number;
  /** As a column's `masked` list takes it: text, or the number that kernels see. */
  readonly masked: string | number;
}

export interface Strays {
  /** The cells that did not parse, placeholder words included. */
  readonly count: number;
  /** The column as text, with its placeholder words masked. */
  readonly text: ColumnIndex;
  /** The cells that did parse, before any number among them is masked. */
  readonly parsed: ColumnIndex;
  /** What the numbers are written with, such as `$` or `%`. */
  readonly unit?: string;
  /** Every cell is a plain number, and it is text only because the source says so. */
  readonly isPlain: boolean;
}

/** A row that sums the others. It is missing in every `usable` index. */
export interface TotalsRow {
  readonly row: number;
  /** The positions of the columns that it sums. */
  readonly summed: readonly number[];
  readonly label?: string;
}

export interface FrameColumn extends IndexedColumn {
  readonly role: Role;
  /**
   * For relationships: placeholders and a row of totals are masked, and text that is nearly all numbers or dates is
   * parsed. It is `raw` itself where none of that applies.
   */
  readonly usable: ColumnIndex;
  /** Values that stand for "missing", masked in `usable`. */
  readonly placeholders: readonly Placeholder[];
  /** Where `usable` is parsed text. */
  readonly strays?: Strays;
}

export interface Frame {
  readonly rowCount: number;
  /** In the table's order, without the excluded ones. */
  readonly columns: readonly FrameColumn[];
  /** Every column, in the table's order. */
  readonly allColumns: readonly FrameColumn[];
  /** The rows of the shared sample, ascending. They are all the rows of a small table. */
  readonly sampleRows: Uint32Array;
  readonly time?: TimeAxis;
  readonly totals?: TotalsRow;
  readonly source: SourceInfo;
  readonly notes: ReaderNotes;
  readonly unusedHints: readonly UnusedHint[];
}

/** Orders columns by content, so that no tie depends on names or positions. */
export const byContent = (a: IndexedColumn, b: IndexedColumn): number =>
  a.raw.fingerprint - b.raw.fingerprint || a.raw.distinct - b.raw.distinct || a.position - b.position;
