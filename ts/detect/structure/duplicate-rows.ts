import { defineDetector, notApplicable, type PassResult } from "../detector.js";
import { MOST_EXAMPLE_ROWS } from "../finding.js";
import { countOf, showCount, showShare } from "../wording.js";
import { expectedTies } from "./collisions.js";
import { duplicateTies } from "./duplicate-count.js";
import { rawIndexes } from "./indexes.js";
import { tieExamples } from "./recount/tied-rows.js";
import { NO_COINCIDENCE, unforcedDuplicates } from "./repeats/unforced-duplicates.js";

/** `rows` is all of them, and `exceptions` is 0. */
export interface DuplicateRowsEvidence {
  /** Rows minus distinct rows, with missing equal to missing. */
  count: number;
  /** The distinct rows that occur more than once. */
  groups: number;
}

const LARGE_SHARE = 0.01;

export const duplicateRows = defineDetector<"duplicate-rows", DuplicateRowsEvidence>({
  id: "duplicate-rows",
  summary: "Rows repeat, more often than the possible combinations force them to",
  budget: "quick",

  async run(context): Promise<PassResult<DuplicateRowsEvidence>> {
    const { rowCount, allColumns } = context.frame;
    if (rowCount < 2) return notApplicable("fewer than 2 rows");
    const ties = await context.once(duplicateTies);
    const count = ties.repeats;
    if ((await unforcedDuplicates(context)) === 0) return { findings: [] };
    const hasIdentifier = allColumns.some(({ role }) => role === "identifier");
    const isCopied = hasIdentifier || expectedTies(rawIndexes(allColumns), rowCount) < NO_COINCIDENCE;
    const isLarge = count >= LARGE_SHARE * rowCount;
    const exampleRows = tieExamples(ties, MOST_EXAMPLE_ROWS);
    return {
      findings: [
        {
          columns: [],
          severity: isCopied && isLarge ? "problem" : "warning",
          score: (isCopied ? 74 : 58) + (isLarge ? 8 : 0),
          basis: "exact",
          evidence: { rows: rowCount, exceptions: 0, exampleRows, count, groups: ties.rows.length - count },
          chart: () => ({
            type: "bars",
            y: { label: "rows", scale: "number" },
            labels: ["distinct", "copies"],
            values: [rowCount - count, count],
            highlighted: [1],
          }),
        },
      ],
    };
  },

  claim: ({ evidence: { count, rows } }) =>
    `${showCount(count)} of ${countOf(rows, "row")} (${showShare(count / rows)}) ` +
    `${count === 1 ? "is an exact copy" : "are exact copies"} of an earlier row.`,

  rows: async (request) => (await duplicateTies(request)).rows,
});
