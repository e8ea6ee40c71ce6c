import type { Frame } from "../../frame/frame.js";
import { isTime } from "../../frame/time/step.js";
import { scatterChart } from "../column-charts.js";
import { type Draft, defineDetector, type PassResult } from "../detector.js";
import { maskedIn } from "../evidence.js";
import { countOf, showCount } from "../wording.js";
import { type Ordering, searchOrderings } from "./orderings/search-orderings.js";
import { beyond, screenedCoverage } from "./pass-coverage.js";
import { countOrderings } from "./recount/count-orderings.js";
import { talliedEvidence } from "./recount/tally.js";

/**
 * Each column is at most the next, wherever both are present; a datetime is compared with a date by its day. `rows` and
 * `exceptions` are those of the first two. A longer chain has no exception.
 */
export interface OrderingEvidence {
  areTimes: boolean;
  /** The rows in which the first two are equal. */
  equal: number;
}

const MOST_FINDINGS = 4;

/** Joins exact orderings end to end. One with exceptions stands alone, since they are its news. */
function chains(orderings: readonly Ordering[]): Ordering[][] {
  const joined: Ordering[][] = [];
  const isExact = (chain: Ordering[]): boolean => chain[0].tally.exceptions === 0;
  for (const ordering of orderings) {
    const take = (fits: (chain: Ordering[]) => boolean): Ordering[] => {
      const at = isExact([ordering]) ? joined.findIndex((chain) => isExact(chain) && fits(chain)) : -1;
      return at < 0 ? [] : joined.splice(at, 1)[0];
    };
    const before = take((chain) => chain[chain.length - 1].high === ordering.low);
    joined.push([...before, ordering, ...take(([first]) => first.low === ordering.high)]);
  }
  return joined;
}

function draft(chain: Ordering[], frame: Frame): Draft<OrderingEvidence> {
  const [{ low, high, tally, equal, overlap }] = chain;
  const columns = [low, ...chain.map((ordering) => ordering.high)];
  const areTimes = isTime(low.usable);
  const isBroken = tally.exceptions > 0;
  return {
    columns,
    severity: isBroken ? "warning" : "note",
    score: (isBroken ? 62 : 34 + Math.min(8, 4 * (chain.length - 1))) + (areTimes ? 10 : 0) + Math.round(10 * overlap),
    basis: "exact",
    evidence: { ...talliedEvidence(tally), ...maskedIn(columns), areTimes, equal },
    chart: () => scatterChart(frame, low, high),
  };
}

export const ordering = defineDetector<"ordering", OrderingEvidence>({
  id: "ordering",
  summary: "One column never exceeds another: two times, a part and its whole, or quantiles",
  budget: "standard",

  async run(context): Promise<PassResult<OrderingEvidence>> {
    const { orderings, counts } = await searchOrderings(context);
    const drafts = chains(orderings).map((chain) => draft(chain, context.frame));
    return {
      findings: drafts.sort((a, b) => b.score - a.score).slice(0, MOST_FINDINGS),
      coverage: screenedCoverage(context.frame, { ...counts, findingsLeftOut: beyond(drafts.length, MOST_FINDINGS) }),
    };
  },

  claim({ columns, evidence: { rows, exceptions, areTimes } }) {
    const [low, high] = columns;
    const [past, short] = areTimes ? ["after", "on or before"] : ["above", "at most"];
    if (exceptions > 0) {
      return `${low} is ${past} ${high} in ${showCount(exceptions)} of ${countOf(rows, "row")}, and ${short} it in all the rest.`;
    }
    if (columns.length > 2) return `${columns.join(" ≤ ")} in every row that has them.`;
    return `${low} is never ${past} ${high} in ${countOf(rows, "row")}.`;
  },

  async exceptions({ columns: [low, high], runner }) {
    const [{ tally }] = await countOrderings([[low.usable, high.usable]], runner, { limit: Infinity });
    return tally.exceptionRows;
  },
});
