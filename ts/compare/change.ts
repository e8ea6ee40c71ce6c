// What every kind of change shares. Changes are ranked, redacted and worded as a report's findings are.
import type { Detector, Draft } from "../detect/detector.js";
import type { Evidence } from "../detect/finding.js";
import { examplesWhere } from "../detect/values/rows-where.js";
import type { RowCondition } from "../index/select-rows.js";
import type { Runner } from "../pool/runner.js";
import type { Candidate } from "../report/rank-findings.js";
import type { Both } from "./both.js";
import type { ColumnPair } from "./column-pair.js";
import { overlayOf } from "./overlay.js";
import { effectOf, type Share } from "./shares.js";

export interface ChangeKind<Kind extends string, Details>
  extends Pick<Detector<Kind, Details>, "id" | "cellFields" | "claim"> {
  found(draft: Draft<Details>): Candidate;
}

export function defineChange<const Kind extends string, Details extends object = object>(
  wording: Omit<ChangeKind<Kind, Details>, "found">,
): ChangeKind<Kind, Details> {
  return { ...wording, found: (draft) => ({ detector: wording, draft }) as Candidate };
}

export interface ChangeContext {
  readonly runner: Runner;
  /** How many columns are tested. Each is one more chance of a false finding. */
  readonly tried: number;
}

/** The rows that the change is about, in each table. `rows` are the second table's, and `exceptions` is 0. */
export interface ShareEvidence extends Both<Share> {
  /** Cohen's h: 0.2 is small and 0.8 is large. */
  effect: number;
}

export const plainEvidence = (rows: number, exampleRows: number[] = []): Evidence => ({
  rows,
  exceptions: 0,
  exampleRows,
});

export const shareEvidence = (shares: Both<Share>, exampleRows?: number[]): Evidence & ShareEvidence => ({
  ...plainEvidence(shares.after.of, exampleRows),
  before: shares.before,
  after: shares.after,
  effect: Number(effectOf(shares).toFixed(3)),
});

export const examplesOf = (condition: RowCondition, { runner }: ChangeContext): Promise<number[]> =>
  examplesWhere([condition], runner);

/** The start of a draft about one column's values. */
export const aboutValues = (pair: ColumnPair): Pick<Draft, "columns" | "basis" | "chart"> => ({
  columns: [pair.after],
  basis: "exact",
  chart: () => overlayOf(pair),
});
