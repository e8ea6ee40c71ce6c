import { showCount } from "../../detect/wording.js";
import type { Candidate } from "../../report/rank-findings.js";
import type { Both } from "../both.js";
import { defineChange, plainEvidence } from "../change.js";

export interface TableEmptiedEvidence {
  rowsBefore: number;
}

/** The second table has no rows. */
export const tableEmptied = defineChange<"table-emptied", TableEmptiedEvidence>({
  id: "table-emptied",
  claim: ({ evidence }) => `The second table has no rows; the first has ${showCount(evidence.rowsBefore)}.`,
});

/** Any other change of length is in the headline, since a day's rows are often set against a year's. */
export function lengthChanges({ before, after }: Both<number>): Candidate[] {
  if (after > 0 || before === 0) return [];
  const evidence = { ...plainEvidence(0), rowsBefore: before };
  return [tableEmptied.found({ columns: [], severity: "problem", score: 100, basis: "exact", evidence })];
}
