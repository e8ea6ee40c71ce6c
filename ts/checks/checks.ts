// The checks document and its results. Both are plain data: nothing in a document is ever run as code.
import type { Cell } from "../column/cell.js";
import type { ColumnType } from "../column/typed-col.js";
import type { PlaceInFile } from "../dataset/file-notes.js";
import type { Severity } from "../detect/finding.js";
import type { Step } from "../frame/time/step.js";
import type { DatasetProblem } from "../read/dataset-problem.js";
import type { ReadOptions } from "../read/read-options.js";

export const CHECKS_VERSION = 1;

export interface Checks {
  /** For editors. It is ignored. */
  $schema?: string;
  schemaVersion: typeof CHECKS_VERSION;
  /** How to read the file. A call's own `read` wins, option by option. */
  read?: ReadOptions;
  /** Values that stand for "missing", such as -999. Every rule but `complete` and `key` passes over them. */
  placeholders?: { column: string; values: Exclude<Cell, null>[] }[];
  rules: CheckRule[];
}

export interface RuleBase {
  /** Only a `problem`, the default, fails the table. */
  severity?: Severity;
  /** The share of the tested rows that may fail, from 0 to 1. It is 0 by default. */
  tolerance?: number;
  /** For people. */
  note?: string;
}

/** Counts columns, where other rules count rows. */
export interface ColumnsRule extends RuleBase {
  kind: "columns";
  required: string[];
  /** Which other columns there may be: any, which is the default, none, or those listed. */
  extra?: boolean | string[];
}

/** Every other rule holds in a table with no rows. Both ends are included. */
export interface RowsRule extends RuleBase {
  kind: "rows";
  min?: number;
  max?: number;
}

/** Any number is a `float` or a `decimal`, and a date is a `datetime`. Other rules then see only the cells that fit. */
export interface TypeRule extends RuleBase {
  kind: "type";
  column: string;
  type: Exclude<ColumnType, "null" | "other">;
}

/** The only rule that a missing cell fails. */
export interface CompleteRule extends RuleBase {
  kind: "complete";
  column: string;
}

/** Both ends are included. A bound is a number, or an ISO 8601 date or datetime. */
export interface RangeRule extends RuleBase {
  kind: "range";
  column: string;
  min?: number | string;
  max?: number | string;
}

/** The whole cell matches a regular expression, which cannot look around or refer back. */
export interface PatternRule extends RuleBase {
  kind: "pattern";
  column: string;
  pattern: string;
}

export interface ValuesRule extends RuleBase {
  kind: "values";
  column: string;
  values: Exclude<Cell, null>[];
}

/** A row fails if it repeats an earlier one in these columns. */
export interface KeyRule extends RuleBase {
  kind: "key";
  columns: string[];
}

/** A row fails if its `column` differs from the commonest among the rows with the same `determinants`. */
export interface DependencyRule extends RuleBase {
  kind: "dependency";
  determinants: string[];
  column: string;
}

/** The product of a weight and some columns. Dates and datetimes count in days. */
export interface RuleTerm {
  /** 1 by default. */
  weight?: number;
  /** A constant has none. */
  factors?: string[];
  /** Reads the factors from the row before. */
  previous?: boolean;
}

/** `column` is the sum of `terms`, divided by the sum of `divisor` if there is one. */
export interface IdentityRule extends RuleBase {
  kind: "identity";
  column: string;
  terms: RuleTerm[];
  divisor?: RuleTerm[];
  /** The difference that is allowed. It is 0 by default. */
  within?: number;
  /** And more, as a share of the terms' size. It is 1e-9 by default, for floating-point error. */
  withinShare?: number;
}

/** `low` is at most `high`. A datetime is compared with a date by its day. */
export interface OrderingRule extends RuleBase {
  kind: "ordering";
  low: string;
  high: string;
}

/** No period is absent between the first time and the last. It counts periods, where other rules count rows. */
export interface CadenceRule extends RuleBase {
  kind: "cadence";
  /** One column, or its parts, such as a date and an hour. */
  time: string[];
  step: Step;
  /** Each entity is counted between its own first and last time. */
  entity?: string[];
  /** For the times of events: each counts as the start of its day. */
  byCalendarDay?: boolean;
}

export type CheckRule =
  | ColumnsRule
  | RowsRule
  | TypeRule
  | CompleteRule
  | RangeRule
  | PatternRule
  | ValuesRule
  | KeyRule
  | DependencyRule
  | IdentityRule
  | OrderingRule
  | CadenceRule;

export interface FailingCell extends PlaceInFile {
  /** From 0. It is null where a whole column is absent or unexpected. */
  row: number | null;
  column: string;
  value: Cell;
}

export interface RuleResult {
  rule: CheckRule;
  /** The rule in words. */
  description: string;
  /** Those that the rule names. */
  columns: string[];
  passed: boolean;
  /** The rows on which it was tested, and those that fail. */
  tested: number;
  failures: number;
  /** The first few. */
  examples: FailingCell[];
  /** Why it could not run. It has then not passed. */
  reason?: string;
}

export interface CheckReport {
  schemaVersion: typeof CHECKS_VERSION;
  /** Every rule could run, and none whose severity is `problem` failed. */
  passed: boolean;
  rowCount: number;
  /** No cell of the table is in this result. The rules are as they were given. */
  redacted?: true;
  /** In the order of the rules. */
  results: RuleResult[];
  /** Of a dataset whose files differ, or were left out. The rules see only the one table that they form. */
  problems?: DatasetProblem[];
}
