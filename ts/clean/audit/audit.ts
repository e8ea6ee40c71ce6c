// What cleaning did, as plain data. Rows are the input's, counted from 0, and columns go by their new names.
import type { Cell } from "../../column/cell.js";
import type { ColumnType } from "../../column/typed-col.js";
import type { DatasetProblem } from "../../read/dataset-problem.js";
import type { SourceInfo } from "../../read/raw-table.js";

/** In the order in which they run. Each is named after the option that switches it. */
export const CLEAN_STEPS = [
  "renameColumns",
  "trim",
  "missingValues",
  "stringCase",
  "dropEmptyColumns",
  "dropEmptyRows",
  "cast",
  "dropDuplicates",
  "impute",
  "outliers",
] as const;

export type CleanStep = (typeof CLEAN_STEPS)[number];

/** One cell, as the step found it and as it left it. */
export interface CellChange {
  row: number;
  before: Cell;
  after: Cell;
}

/** A value that was made null, and every row that held it. */
export interface NulledValue {
  value: Cell;
  rows: number[];
}

interface CellsChanged<Step extends CleanStep> {
  step: Step;
  column: string;
  /** Cells. */
  count: number;
  /** The first few, each of another value. */
  examples: CellChange[];
}

export interface RenameAction {
  step: "renameColumns";
  column: string;
  count: 1;
  from: string;
  to: string;
}

export interface TextAction extends CellsChanged<"trim" | "stringCase"> {}

export interface MissingAction extends CellsChanged<"missingValues"> {
  originals: NulledValue[];
}

export interface DropColumnAction {
  step: "dropEmptyColumns";
  column: string;
  count: 1;
}

export interface DropRowsAction {
  step: "dropEmptyRows" | "dropDuplicates";
  column: null;
  /** Rows. */
  count: number;
  rows: number[];
}

export interface CastAction extends CellsChanged<"cast"> {
  type: ColumnType;
  /** The sign that was taken off. */
  currency?: string;
  /** The offset from UTC that the times were written with, such as `+02:00`. They are now in UTC. */
  offset?: string;
  /** The decimal mark, where some value has a point or a comma. */
  decimal?: "." | ",";
  /** Some fraction ended in a zero, as 1.50 does, which a float does not keep. */
  trailingZeros?: true;
  /** Where some date is written with its year last. */
  dayFirst?: boolean;
  /** The text named months, and each is now its first day. */
  months?: true;
  /** What did not parse, under a `castThreshold` below 1. */
  originals: NulledValue[];
}

export interface ImputeAction extends CellsChanged<"impute"> {
  method: "mean" | "median" | "mode";
  value: Cell;
  /** An integer column became one of floats, to hold a fractional fill. */
  widenedTo?: "float";
  /** The fill was rounded to a value that the column's type holds. */
  rounded?: true;
}

export interface OutlierAction extends CellsChanged<"outliers"> {
  action: "clip" | "flag";
  method: "iqr" | "zscore";
  lower: Cell;
  upper: Cell;
  flagColumn?: string;
}

export type SkipReason =
  /** A spelling of missing is one of the column's own labels. */
  | "label"
  | "unparsed"
  | "leading-zeros"
  /** Such as a phone number, or 12E3. */
  | "code"
  | "too-many-digits"
  | "mixed-currencies"
  | "other-decimal-mark"
  | "ambiguous-decimal-mark"
  | "ambiguous-day-order"
  | "two-digit-year"
  | "no-day"
  | "mixed-zones"
  /** A mean or median of text, or any fill of nested values. */
  | "wrong-type"
  | "no-values"
  /** The quartiles are equal, and the fences that stand in for theirs would mark too much. */
  | "no-spread";

/** A step left a column, or one of its values, alone. */
export interface SkippedAction {
  step: "missingValues" | "cast" | "impute" | "outliers";
  column: string;
  count: 0;
  reason: SkipReason;
  /** The first value that shows the reason, and its row. */
  value?: Cell;
  row?: number;
  /** How many cells hold the label, or do not parse. */
  cells?: number;
  /** What a cast would have given. */
  type?: ColumnType;
}

export type CleanAction =
  | RenameAction
  | TextAction
  | MissingAction
  | DropColumnAction
  | DropRowsAction
  | CastAction
  | ImputeAction
  | OutlierAction
  | SkippedAction;

export type WarningEvidence =
  | { kind: "duplicate-ratio"; count: number; share: number; threshold: number }
  | { kind: "placeholder"; column: string; value: Cell; count: number }
  | { kind: "malformed-rows"; short: number; long: number; lines: number[] }
  | { kind: "dataset-files"; problem: DatasetProblem }
  | { kind: "error-cells"; count: number };

export type CleanWarning = WarningEvidence & { message: string };

export interface TableSize {
  rowCount: number;
  columnCount: number;
  /** Cells that are null or NaN. */
  missing: number;
}

export interface ColumnState {
  name: string;
  type: ColumnType;
  missing: number;
}

/** A column of the cleaned table. */
export interface CleanedColumn extends ColumnState {
  /** Absent for a column of outlier flags. */
  before?: ColumnState;
}

export interface Audit {
  schemaVersion: 1;
  /** How the file was read, with any lines that were not data. */
  source: SourceInfo;
  before: TableSize;
  after: TableSize;
  /** Rows that repeat another, whether or not they were dropped. */
  duplicatesDetected: number;
  warnings: CleanWarning[];
  columns: CleanedColumn[];
  /** By step, then by column. */
  actions: CleanAction[];
  /** Seconds, only with the `timings` option. */
  timings?: Record<string, number>;
}
