import { byContent, type FrameColumn } from "../../frame/frame.js";
import type { Budget, Draft, PassContext, PassResult } from "../detector.js";
import { groupBy } from "../group-by.js";

/** Something worth saying about one column, before its rows are looked up. */
export interface Candidate {
  column: FrameColumn;
  score: number;
}

/** The rest of a candidate's draft. It is exact, and about the candidate's column unless it names others. */
export type Described<Details> = Omit<Draft<Details>, "columns" | "score" | "basis"> & Partial<Pick<Draft, "columns">>;

/** More findings of one kind than this crowd out the others. */
const MOST_FINDINGS: Record<Budget, number> = { quick: 10, standard: 10, deep: 30 };

const byScore = (a: Candidate, b: Candidate): number => b.score - a.score || byContent(a.column, b.column);

/**
 * Makes one candidate of all that share a key, where `isOne` says so. Each has its `holders`, strongest first, and is
 * otherwise the first of them.
 */
export function foldBy<Found extends Candidate>(
  candidates: readonly Found[],
  keyOf: (candidate: Found) => unknown,
  isOne: (holders: readonly Found[]) => boolean,
): (Found & { holders: Found[] })[] {
  return groupBy(candidates.toSorted(byScore), keyOf)
    .flatMap((holders) => (isOne(holders) ? [holders] : holders.map((holder) => [holder])))
    .map((holders) => ({ ...holders[0], holders }));
}

/** Drafts the strongest candidates only, and records in coverage how many were left out. */
export async function strongest<Found extends Candidate, Details>(
  candidates: readonly (Found | undefined)[],
  { frame, budget }: PassContext,
  describe: (candidate: Found) => Promise<Described<Details>>,
): Promise<PassResult<Details>> {
  const ranked = candidates.filter((candidate) => candidate !== undefined).sort(byScore);
  const draft = async (found: Found): Promise<Draft<Details>> => ({
    columns: [found.column],
    score: found.score,
    basis: "exact",
    ...(await describe(found)),
  });
  const findings = await Promise.all(ranked.slice(0, MOST_FINDINGS[budget]).map(draft));
  const counts = { columnsExamined: frame.columns.length, findingsLeftOut: ranked.length - findings.length };
  if (counts.findingsLeftOut === 0) return { findings };
  return { findings, coverage: { status: "capped", reason: "only the strongest findings are listed", counts } };
}
