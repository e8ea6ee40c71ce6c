// The report on several tables: plain data, whose JSON is byte-stable.
import type { Coverage, FindingOf } from "../detect/finding.js";
import type { Report } from "../report/report.js";

export interface TableColumns {
  table: string;
  columns: string[];
}

/**
 * `rows` are the child's rows in which all its columns are present, and `exceptions` are the orphans among them.
 * `exampleRows` are rows of the child's table, and a finding's `exampleCells` hold the child's columns only.
 */
export interface ForeignKeyEvidence {
  child: TableColumns;
  parent: TableColumns;
  /**
   * What makes the match more than chance. name: the names agree. values: values this sparse would not match by
   * accident. range: small dense numbers fit, as they would in any run of numbers, so the parent is only a candidate.
   */
  support: "name" | "values" | "range";
  /** For a candidate: other keys that the values fit too, the likeliest first. */
  otherCandidates?: TableColumns[];
  /** For each of `exampleRows`, the line of the child's file or the row of its sheet, where there is one. */
  exampleLines?: number[];
  /** The parent's rows that no child refers to. */
  unusedParents: number;
}

/** `columns` has the child's, then the parent's, each as `table.column`. */
export type ForeignKeyFinding = FindingOf<"foreign-key", ForeignKeyEvidence>;

export interface ManyReport {
  schemaVersion: 1;
  tables: Record<string, Report>;
  /** Those with orphans first, and candidates last. */
  findings: ForeignKeyFinding[];
  coverage: Coverage[];
}
