import type { Cell } from "../../column/cell.js";
import { periodName, secondsOf, UNIT_SECONDS } from "../../frame/time/step.js";
import { defineDetector } from "../detector.js";
import { showCount } from "../wording.js";
import { type ChangeEvidence, changePass, foldAlike, type Sighting, sharedParts } from "./change/alike.js";
import { isMaterial, isShareReal, meanOver } from "./change/period-means.js";
import type { ChangeSearch, Changes } from "./change/search-changes.js";
import { changeChart, showAlike, showPair, showSubject } from "./change/show-change.js";
import { countOfPeriods, timeCell } from "./time-cells.js";

/** The plain mean of the rows from `from` up to `end`. */
export interface TrendEnd {
  from: Cell;
  end: Cell;
  mean: Cell;
}

export interface TrendEvidence extends ChangeEvidence {
  direction: "rising" | "falling";
  /** The share of the rows' variance that a straight line explains, once cycles are taken out. */
  strength: number;
  /** The periods in each of `early` and `late`. */
  periods: number;
  early: TrendEnd;
  late: TrendEnd;
}

interface Trend extends Sighting {
  first: number;
  end: number;
  periods: number;
  early: number;
  late: number;
}

const FEWEST_YEARS = 4;
const ROUND_STRENGTH = 0.7;

/** A year, or else a tenth of the span in whole weeks, so that no cycle tilts the comparison. */
function endLength({ timeline, calendar }: ChangeSearch, changes: Changes, length: number): number {
  const seconds = secondsOf(timeline.coarse.step);
  const compared = calendar[changes.trend?.layout ?? -1];
  if (compared) return Math.min(Math.round((compared.length * secondsOf(compared.cell)) / seconds), length >> 1);
  const perYear = Math.max(1, Math.round(UNIT_SECONDS.year / seconds));
  const isSeasonal = changes.cycles.some(({ layout }) => layout !== undefined && calendar[layout].name === "yearly");
  if (isSeasonal || (perYear > 1 && length >= FEWEST_YEARS * perYear)) return Math.min(perYear, length >> 1);
  const round = seconds === UNIT_SECONDS.day && length >= 28 ? 7 : 1;
  return round * Math.max(1, Math.round(length / 10 / round));
}

function trendOf(search: ChangeSearch, changes: Changes): Trend[] {
  if (!changes.trend) return [];
  const hasRows = (count: number): boolean => count > 0;
  const [first, end] = [changes.counts.findIndex(hasRows), changes.counts.findLastIndex(hasRows) + 1];
  const periods = endLength(search, changes, end - first);
  const [early, late] = [meanOver(changes, first, first + periods), meanOver(changes, end - periods, end)];
  const shows = isMaterial(changes, early, late) && late > early === changes.trend.slope > 0;
  return shows && isShareReal(search, changes, [(first + end) >> 1, end], [first, end])
    ? [{ changes, prominence: changes.trend.strength, first, end, periods, early, late }]
    : [];
}

/** Columns that rise together fold, and so do those that fall. The labels of one column tell one story. */
const isAlike = (a: Trend, b: Trend): boolean =>
  a.changes.signal.column === b.changes.signal.column ||
  (a.changes.signal.of === "values" && b.changes.signal.of === "values" && a.late > a.early === b.late > b.early);

export const trend = defineDetector<"trend", TrendEvidence>({
  id: "trend",
  summary: "A measure, a label's share or the number of rows drifts one way over time.",
  budget: "standard",
  cellFields: ["label", "from", "end", "mean"],
  run: (context) =>
    changePass<TrendEvidence>(context, (search) => {
      const { time, coarse } = search.timeline;
      const trends = search.changes.flatMap((changes) => trendOf(search, changes));
      return foldAlike(trends, isAlike).map((group) => {
        const [{ changes, prominence: strength, first, end, periods, early, late }] = group;
        // Growth on the last round is the story of its table, however much the rows vary within a round.
        const score = 34 + 28 * (changes.trend?.layout === undefined ? strength : Math.max(strength, ROUND_STRENGTH));
        const { evidence, ...parts } = sharedParts(context.frame, search, group, score);
        const endAt = (start: number, mean: number): TrendEnd => ({
          from: timeCell(time.index, coarse.edges[start]),
          end: timeCell(time.index, coarse.edges[start + periods]),
          mean,
        });
        const direction = late > early ? "rising" : "falling";
        return {
          ...parts,
          severity: "note",
          evidence: {
            ...evidence,
            direction,
            strength,
            periods,
            early: endAt(first, early),
            late: endAt(end - periods, late),
          },
          chart: () => changeChart(search, changes),
        };
      });
    }),
  claim({ columns, evidence }) {
    const { direction, periods, step, of } = evidence;
    const [early, late] = showPair(evidence, evidence.early.mean, evidence.late.mean);
    const verb = direction === "rising" ? "rise" : "fall";
    const [first, last] =
      periods > 1 ? [countOfPeriods(periods, step), ` ${showCount(periods)}`] : [periodName(step), ""];
    const course = `from ${of === "share" ? "" : "a mean of "}${early} in the first ${first} to ${late} in the last${last}`;
    return `${showSubject(columns, evidence)} ${verb}s over time, ${course}${showAlike(evidence, `${verb}s too`, `${verb} too`)}`;
  },
});
