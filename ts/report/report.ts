// The report: plain data, whose JSON is byte-stable. schema/report.schema.json is generated from these types.
import type { Cell } from "../column/cell.js";
import type { ColumnType } from "../column/typed-col.js";
import type { Budget } from "../detect/detector.js";
import type { Associations, Coverage, FindingOf } from "../detect/finding.js";
import type { Finding } from "../detect/registry.js";
import type { Role, UnusedHint } from "../frame/frame.js";
import type { Concentration, Histogram, SortOrder } from "../index/column-index.js";
import type { SourceInfo } from "../read/raw-table.js";

export const SCHEMA_VERSION = 1;

export interface Overview {
  rowCount: number;
  columnCount: number;
  /** Rows minus distinct rows. */
  duplicateRows: number;
  headline: string;
  missingCells: number;
  budget: Budget;
  target?: string;
  /** The columns that make the time axis. */
  time?: string[];
  /** The columns that name a panel's entity. */
  entity?: string[];
  unusedHints?: UnusedHint[];
  /** No cell value is in this report. */
  redacted?: true;
}

export interface Quantiles {
  p1: Cell;
  p5: Cell;
  p25: Cell;
  p50: Cell;
  p75: Cell;
  p95: Cell;
  p99: Cell;
}

/** One column as it is, placeholders included. A statistic that does not apply, or is redacted, is absent. */
export interface ColumnCard {
  name: string;
  type: ColumnType;
  /** The source's name for a type that is `other`. */
  typeName?: string;
  role: Role;
  /** Nulls and NaN. */
  missing: number;
  /** How many of the missing are NaN. */
  nan?: number;
  distinct: number;
  sorted: SortOrder | null;
  /** Text that is nearly all numbers or dates: its statistics describe those, and `strays` counts the rest. */
  parsedAs?: ColumnType;
  strays?: number;
  /** The numbers are written with a currency or another unit. */
  hasUnit?: true;
  /** Of the finite values; for text, in byte order. */
  min?: Cell;
  max?: Cell;
  mean?: Cell;
  /** The sample standard deviation: in days for a date, in seconds for a datetime. */
  sd?: number;
  skew?: number;
  quantiles?: Quantiles;
  zeros?: number;
  negatives?: number;
  infinite?: number;
  /** Edges are in days since 1970 for a date, and in microseconds for a datetime. */
  histogram?: Histogram;
  /** Up to ten values, commonest first. Text past 1,000 letters is cut, and ends in an ellipsis. */
  top: { value: Cell; count: number }[];
  concentration?: Concentration;
  text?: { minLength: number; maxLength: number; meanLength: number; patterns: { pattern: string; count: number }[] };
  /** `stepSeconds` is the commonest distance between neighbouring values. */
  time?: { spanSeconds: number; stepSeconds?: number };
  /** Where any is missing: the share of missing rows in each of up to 32 equal bands of the table. */
  missingBands?: number[];
}

export interface ReportSource extends SourceInfo {
  /** The file's line, or the sheet's row, of each row that the report names. */
  lines?: { row: number; line: number }[];
}

export interface Report {
  schemaVersion: typeof SCHEMA_VERSION;
  overview: Overview;
  source: ReportSource;
  /** In the table's order. */
  columns: ColumnCard[];
  /** Most important first. */
  findings: Finding[];
  coverage: Coverage[];
  associations?: Associations;
  /** The first few rows, with long text cut. */
  preview?: Cell[][];
}

/** A finding of any kind, a user's own included. Renderers need no more. */
export type AnyFinding = FindingOf<string, object>;
