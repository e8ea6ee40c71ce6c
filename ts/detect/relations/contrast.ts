import { type Draft, defineDetector, notApplicable, type PassContext } from "../detector.js";
import { sampleBasis } from "../evidence.js";
import { MOST_EXAMPLE_ROWS } from "../finding.js";
import { countOf, showNumber } from "../wording.js";
import { againstTheRest, measuredOn, searchCoverage, showingApart } from "./reporting.js";
import { rule } from "./rule.js";
import { apart, type Comparison } from "./slices/compare.js";
import { type Condition, conditionsOf, rowsOfSlice, showConditions } from "./slices/conditions.js";
import { type Contrast, findContrasts, rankGap } from "./slices/find-contrasts.js";
import { variablesIn } from "./slices/search.js";
import { columnsOf } from "./variables.js";

/**
 * `rows` counts the group's rows that have the measure, in the whole table. The statistics are of the finite values in
 * the sample, and the rest are the other rows that have every column.
 */
export interface ContrastEvidence extends Comparison {
  group: Condition[];
}

const MOST_FINDINGS = 5;

async function draftOf(
  { slice, compared }: Contrast,
  { frame, runner }: PassContext,
): Promise<Draft<ContrastEvidence>> {
  const { target, terms, inside } = slice;
  const [group, columns] = [conditionsOf(terms), columnsOf([...variablesIn(terms), target])];
  const members = await rowsOfSlice(group, columns, runner, MOST_EXAMPLE_ROWS);
  const reach = Math.min(1, Math.sqrt((10 * inside.rows) / target.codes.length));
  return {
    columns,
    severity: compared.likelyUnitError ? "warning" : "note",
    score: compared.likelyUnitError ? 78 : 14 + 36 * rankGap(slice) + 6 * reach + (compared.multiple ? 8 : 0),
    basis: sampleBasis(frame),
    evidence: {
      ...measuredOn(columns, members.count, members.rows),
      group,
      ...compared,
    },
    chart: () =>
      againstTheRest(
        { label: `${compared.statistic} ${target.column.name}`, scale: "number" },
        Number(compared.inside),
        Number(compared.outside),
      ),
  };
}

export const contrast = defineDetector<"contrast", ContrastEvidence>({
  id: "contrast",
  summary: "One group differs from the rest, perhaps by a constant multiple, the mark of a unit error",
  budget: "standard",
  needs: [rule],
  cellFields: ["value", "inside", "outside"],

  async run(context) {
    const { contrasts, counts } = await context.once(findContrasts);
    if (counts.targets === 0) return notApplicable("no measure with a column of labels to group it");
    // Where a threshold of the measure settles the group, the rule says more.
    const isRuled = ({ slice: { target, terms } }: Contrast): boolean =>
      context
        .found(rule)
        .some(({ columns }) => columns.includes(target.column) && columns.includes(terms[0].variable.column));
    const news = contrasts.filter((found) => found.compared.likelyUnitError || !isRuled(found));
    const findings = await Promise.all(news.slice(0, MOST_FINDINGS).map((found) => draftOf(found, context)));
    return { findings, coverage: searchCoverage(context, { ...counts, findingsLeftOut: news.length - MOST_FINDINGS }) };
  },

  claim({ columns, evidence: { rows, group, statistic, inside, outside, multiple, likelyUnitError } }) {
    const where = `In the ${countOf(rows, "row")} where ${showConditions(group)}`;
    const values = [inside, outside].map(showingApart([inside, outside])).join(" against ");
    if (multiple === undefined) return `${where}, the ${statistic} ${columns.at(-1)} is ${values} elsewhere.`;
    const times = `about ${showNumber(apart(multiple), 2)} times ${multiple > 1 ? "larger" : "smaller"}`;
    return `${where}, ${columns.at(-1)} is ${times} than elsewhere (median ${values})${likelyUnitError ? ", as if in another unit" : ""}.`;
  },

  rows: async ({ columns, evidence, runner }) => (await rowsOfSlice(evidence.group, columns, runner)).rows,
});
