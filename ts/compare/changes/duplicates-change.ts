import type { PassContext } from "../../detect/detector.js";
import { MOST_EXAMPLE_ROWS } from "../../detect/finding.js";
import { duplicateTies } from "../../detect/structure/duplicate-count.js";
import { tieExamples } from "../../detect/structure/recount/tied-rows.js";
import { unforcedDuplicates } from "../../detect/structure/repeats/unforced-duplicates.js";
import type { Candidate } from "../../report/rank-findings.js";
import { awaitBoth, type Both, mapBoth } from "../both.js";
import { defineChange, type ShareEvidence, shareEvidence } from "../change.js";
import { effectOf, hasRisen, isUnlikely, LEAST_EFFECT, logChanceOfRepeats, scoreOf, showMove } from "../shares.js";

/** More rows are exact copies of another. */
export const duplicatesChange = defineChange<"duplicates-change", ShareEvidence>({
  id: "duplicates-change",
  claim: ({ evidence }) => `Exact copies of an earlier row make up ${showMove(evidence, "rows")}.`,
});

export async function duplicateChanges(contexts: Both<PassContext>): Promise<Candidate[]> {
  const ties = await awaitBoth(mapBoth(contexts, (context) => context.once(duplicateTies)));
  const shares = mapBoth(contexts, ({ frame }, side) => ({ count: ties[side].repeats, of: frame.rowCount }));
  const effect = effectOf(shares);
  const matters = hasRisen(shares) && (shares.before.count === 0 || effect >= LEAST_EFFECT);
  if (!matters || !isUnlikely(logChanceOfRepeats(shares), 1)) return [];
  if ((await unforcedDuplicates(contexts.after)) === 0) return [];
  const evidence = shareEvidence(shares, tieExamples(ties.after, MOST_EXAMPLE_ROWS));
  const score = scoreOf(effect, 76, 90);
  return [duplicatesChange.found({ columns: [], severity: "problem", score, basis: "exact", evidence })];
}
