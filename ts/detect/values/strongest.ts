import { byContent, type FrameColumn } from "../../frame/frame.js";
import type { Budget, Draft, PassContext, PassResult } from "../detector.js";

/** Something worth saying about one column, before its rows are looked up. */
export interface Candidate {
  column: FrameColumn;
  score: number;
}

/** More findings of one kind than this crowd out the others. */
const MOST_FINDINGS: Record<Budget, number> = { quick: 10, standard: 10, deep: 30 };

export const byScore = (a: Candidate, b: Candidate): number => b.score - a.score || byContent(a.column, b.column);

/** Drafts the strongest candidates only, and records in coverage how many were left out. */
export async function strongest<Found extends Candidate, Details>(
  candidates: readonly (Found | undefined)[],
  { budget }: PassContext,
  draft: (candidate: Found) => Promise<Draft<Details>>,
): Promise<PassResult<Details>> {
  const ranked = candidates.filter((candidate) => candidate !== undefined).sort(byScore);
  const findings = await Promise.all(ranked.slice(0, MOST_FINDINGS[budget]).map(draft));
  const counts = { columnsExamined: candidates.length, findingsLeftOut: ranked.length - findings.length };
  if (counts.findingsLeftOut === 0) return { findings };
  return { findings, coverage: { status: "capped", reason: "only the strongest findings are listed", counts } };
}

export function groupBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}
