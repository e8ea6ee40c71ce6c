import type { Detector, Draft } from "../detect/detector.js";
import { byContent } from "../frame/frame.js";

export interface Candidate {
  detector: Pick<Detector, "id" | "cellFields" | "claim" | "needsTarget">;
  draft: Draft;
}

export const MOST_FINDINGS = 100;

/** What a finding loses for each one above it of the same kind, so that the first ten stay varied. */
const REPEATED_KIND = 14;
const MOST_REPEATS_COUNTED = 4;
/** And for being about columns that those above it have all been about. Those on the target are meant to. */
const REPEATED_COLUMNS = 4;

const compareText = (a = "", b = ""): number => (a < b ? -1 : a > b ? 1 : 0);

function byScoreThenContent(a: Candidate, b: Candidate): number {
  const [first, second] = [a.draft, b.draft];
  const order = second.score - first.score || compareText(a.detector.id, b.detector.id);
  if (order !== 0 || first.columns.length !== second.columns.length) {
    return order || first.columns.length - second.columns.length;
  }
  const differences = first.columns.map((column, place) => byContent(column, second.columns[place]));
  return differences.find((difference) => difference !== 0) ?? compareText(first.subject, second.subject);
}

/** The most important findings, first to last. */
export function rankFindings(candidates: readonly Candidate[]): Candidate[] {
  const waiting = candidates.toSorted(byScoreThenContent);
  const kindCounts = new Map<Candidate["detector"], number>();
  const mentioned = new Set<number>();
  const standing = ({ detector, draft: { score, columns } }: Candidate): number => {
    const repeats = Math.min(MOST_REPEATS_COUNTED, kindCounts.get(detector) ?? 0);
    const isFamiliar = columns.length > 0 && columns.every(({ position }) => mentioned.has(position));
    return score - REPEATED_KIND * repeats - (isFamiliar && !detector.needsTarget ? REPEATED_COLUMNS : 0);
  };

  const ranked: Candidate[] = [];
  while (waiting.length > 0 && ranked.length < MOST_FINDINGS) {
    let [best, bestStanding] = [0, -Infinity];
    for (let place = 0; place < waiting.length && waiting[place].draft.score > bestStanding; place++) {
      const current = standing(waiting[place]);
      if (current > bestStanding) [best, bestStanding] = [place, current];
    }
    const [next] = waiting.splice(best, 1);
    ranked.push(next);
    kindCounts.set(next.detector, (kindCounts.get(next.detector) ?? 0) + 1);
    for (const { position } of next.draft.columns) mentioned.add(position);
  }
  return ranked;
}
