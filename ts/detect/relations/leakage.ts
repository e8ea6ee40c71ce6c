import type { FrameColumn } from "../../frame/frame.js";
import type { Chart } from "../chart.js";
import { scatterChart } from "../column-charts.js";
import { defineDetector, type PassContext } from "../detector.js";
import { showCell, showList, showShare } from "../wording.js";
import { measuredOn, searchCoverage } from "./reporting.js";
import { showConditions } from "./slices/conditions.js";
import { findLeaks, type Leak, type LeakDetails } from "./targets/find-leaks.js";

/** `rows` counts the rows that the leak was measured on: held-out ones for a rule. */
export interface LeakageEvidence extends LeakDetails {}

const MOST_FINDINGS = 20;

const SCORES = { recoding: 98, identity: 97, missingness: 95, rule: 94, strength: 92 };

function chartOf(
  { columns: [first], details: { by, gives } }: Leak,
  { frame }: PassContext,
  target: FrameColumn,
): Chart | undefined {
  if (gives) {
    const labels = [`those rows that are ${showCell(gives.value)}`, `${showCell(gives.value)} rows given away`];
    return { type: "bars", y: { label: "share", scale: "share" }, labels, values: [gives.confidence, gives.recall] };
  }
  return by !== "missingness" && first.usable.numbers && target.usable.numbers
    ? scatterChart(frame, first, target)
    : undefined;
}

export const leakage = defineDetector<"leakage", LeakageEvidence>({
  id: "leakage",
  summary: "A column gives the target away",
  budget: "standard",
  needsTarget: true,
  cellFields: ["value"],

  async run(context) {
    const target = context.target as FrameColumn;
    const leaks = await context.once(findLeaks);
    return {
      findings: leaks.slice(0, MOST_FINDINGS).map((leak) => {
        const { rows, details } = leak;
        const columns = [...leak.columns, target];
        return {
          columns,
          severity: details.by === "strength" ? "warning" : "problem",
          score: SCORES[details.by],
          basis: "sampled",
          evidence: { ...measuredOn(columns, rows), ...details },
          chart: () => chartOf(leak, context, target),
        };
      }),
      coverage: searchCoverage(context, {
        columnsTried: context.frame.columns.length - 1,
        findingsLeftOut: leaks.length - MOST_FINDINGS,
      }),
    };
  },

  claim({ columns, evidence: { by, explained = 0, when, whenMissing, gives } }) {
    const [target, inputs] = [columns.at(-1), columns.slice(0, -1)];
    const leaks = `${showList(inputs)} ${inputs.length > 1 ? "give" : "gives"} ${target} away`;
    if (gives) {
      const where = when ? showConditions(when) : `it is ${whenMissing ? "missing" : "filled in"}`;
      const value = showCell(gives.value);
      const outcome =
        gives.confidence === 1 ? `always ${value}` : `${value} ${showShare(gives.confidence)} of the time`;
      return `${leaks}: where ${where}, ${target} is ${outcome}, and those are ${gives.recall === 1 ? "all" : showShare(gives.recall)} of the rows with that value.`;
    }
    if (by === "recoding") return `${leaks}: they are the same variable.`;
    if (by === "identity") return `${leaks}: ${target} can be worked out from ${inputs.length > 1 ? "them" : "it"}.`;
    const cause = by === "missingness" ? "whether it is missing" : "alone it";
    return `${by === "strength" ? `${inputs[0]} may give ${target} away` : leaks}: ${cause} explains ${showShare(explained)} of the variation in ${target}.`;
  },
});
