import type { Cell } from "../column/cell.js";
import type { Chart } from "./chart.js";

export type Severity = "problem" | "warning" | "note";

/** What every kind's evidence has. */
export interface Evidence {
  /** The rows on which the statement was tested. */
  rows: number;
  /** Of those, the ones that break it. */
  exceptions: number;
  /** The first few rows worth a look, from 0: those that break the statement, or else those that show it. */
  exampleRows: number[];
  /** Columns whose placeholders or stray values were treated as missing. */
  masked?: string[];
}

export const MOST_EXAMPLE_ROWS = 5;

/** What a claim is made from. */
export interface Statement<Details = object> {
  /** Inputs first, the dependent column last. */
  columns: string[];
  evidence: Evidence & Details;
}

export interface FindingOf<Kind extends string, Details> extends Statement<Details> {
  /** From the statement, not from its rank or wording. */
  id: string;
  kind: Kind;
  severity: Severity;
  claim: string;
  /** exact: counted on every row. */
  basis: "exact" | "sampled";
  /** For each of `evidence.exampleRows`, its cells in `columns`. */
  exampleCells?: Cell[][];
  chart?: Chart;
  /** Set where `redact` has overwritten cells in the evidence. */
  redacted?: true;
}

/** What a pass did, in numbers. */
export interface Coverage {
  pass: string;
  status: "exact" | "sampled" | "capped" | "skipped" | "not-applicable";
  reason?: string;
  /** Such as `rowsScreened`, `pairsTried`, `targetsLeftOut`. */
  counts?: Record<string, number>;
  /** Columns that could not be examined. */
  columns?: string[];
}

export type AssociationMeasure = "pearson" | "spearman" | "xi" | "cramers-v" | "eta";

export interface Associations {
  /** Each column's ten strongest partners, strongest first. Only `pearson` and `spearman` can be negative. */
  partners: { column: string; strongest: { column: string; measure: AssociationMeasure; value: number }[] }[];
  /** At most 50 columns. A value is the pair's strongest measure, or null where there is none. */
  matrix: { columns: string[]; values: (number | null)[][] };
}
