import type { Cell } from "../../column/cell.js";
import type { Frame } from "../../frame/frame.js";
import { type Draft, defineDetector, type PassContext } from "../detector.js";
import { log } from "../stats/logarithm.js";
import { sumOf } from "../stats/sum-of.js";
import { outlier } from "../values/outlier.js";
import { showList } from "../wording.js";
import { type ChangeEvidence, changePass, foldAlike, type Sighting, sharedParts } from "./change/alike.js";
import { isMaterial, isShareReal, meanOver } from "./change/period-means.js";
import type { ChangeSearch, Changes, Episode } from "./change/search-changes.js";
import { changeChart, showAlike, showPair, showSubject } from "./change/show-change.js";
import { daysByDate, type YearlyDate, yearlyDates } from "./change/yearly-dates.js";
import { countOfPeriods, rowsBetween, showTime, showWhen, timeCell } from "./time-cells.js";
import { rowsFrom } from "./timeline.js";

/** The rows from `from` up to `end` stand apart from those about them. `exampleRows` are the first of those. */
export interface SpikeEvidence extends ChangeEvidence {
  direction: "up" | "down";
  from: Cell;
  end: Cell;
  periods: number;
  /** The plain mean of those rows, and of the rows in up to seven periods on either side. */
  during: Cell;
  around: Cell;
  /** The peak's distance from the running median, in robust standard deviations. */
  height: number;
  /**
   * Set where it comes back on one date every year, and the rest describes the latest time. It has that date and up to
   * three lesser ones, and the first one's mean over the years beside what is usual for those weekdays.
   */
  yearly?: { dates: Cell[]; years: number; during: Cell; around: Cell };
}

interface Spike extends Sighting {
  first: number;
  end: number;
  during: number;
  around: number;
  isOneRow: boolean;
  /** It is one row, and among the most extreme of its column, so it would stand out at any time. */
  isOutlier: boolean;
  dates?: YearlyDate[];
}

const PERIODS_AROUND = 7;
const OUTERMOST_PERIODS = 4;
const MOST_DATES = 4;
/** Yearly dates are sought in this many of the signals that change. */
const MOST_DATED_SIGNALS = 16;

/** In standard deviations on the log scale. */
const LEAST_LOG_HEIGHT = 4.5;

/** Whether a high value is only the tail of a positive column that leans to the right. */
function isInTail(value: number, percentiles: Float64Array): boolean {
  const [low, middle, high] = [percentiles[16], percentiles[50], percentiles[84]];
  const leansRight = low > 0 && high - middle > middle - low;
  return leansRight && value > high && log(value / middle) < (LEAST_LOG_HEIGHT * log(high / low)) / 2;
}

function meanAround({ counts, sums }: Changes, first: number, end: number): number {
  const start = Math.max(0, first - PERIODS_AROUND);
  const beside = (list: Float64Array): number =>
    sumOf([...list.subarray(start, first), ...list.subarray(end, end + PERIODS_AROUND)]);
  return beside(sums) / beside(counts);
}

/** `dates` are given where the episode is the latest time of the first of them. */
function spikeOf(search: ChangeSearch, changes: Changes, episode: Episode, dates?: YearlyDate[]): Spike[] {
  const { signal, counts } = changes;
  const { first, last, height } = episode;
  const end = last + 1;
  // A dip in the number of rows is a partial period.
  if (signal.of === "rows" && height < 0) return [];
  if (!isShareReal(search, changes, [first, end], [0, counts.length])) return [];
  const during = meanOver(changes, first, end);
  const around = meanAround(changes, first, end);
  if (!isMaterial(changes, during, around) || during > around !== height > 0) return [];

  const isOneRow = !dates && first === last && counts[first] === 1;
  const percentiles = signal.column?.usable.numbers?.percentiles;
  const tail = Math.ceil((100 * OUTERMOST_PERIODS) / counts.length);
  const isOutlier =
    isOneRow && percentiles !== undefined && (during > percentiles[100 - tail] || during < percentiles[tail]);
  if (isOutlier && isInTail(during, percentiles)) return [];
  return [{ changes, prominence: Math.abs(height), first, end, during, around, isOneRow, isOutlier, dates }];
}

function spikesOf(search: ChangeSearch, changes: Changes, dates: YearlyDate[]): Spike[] {
  const once = changes.spikes
    .filter(({ first }) => dates.every(({ periods }) => !periods.includes(first)))
    .flatMap((episode) => spikeOf(search, changes, episode));
  if (dates.length === 0) return once;
  const [{ periods, height }] = dates;
  const latest = periods[periods.length - 1];
  return [...once, ...spikeOf(search, changes, { first: latest, last: latest, height }, dates)];
}

/** Whether it is one row that is already reported, with its time, as far from its column's other values. */
const isSaid = ({ changes, during, isOneRow }: Spike, context: PassContext): boolean =>
  isOneRow &&
  context
    .found(outlier)
    .some(
      ({ columns, evidence: { restMin, restMax } }) =>
        columns.at(-1) === changes.signal.column && (during < Number(restMin) || during > Number(restMax)),
    );

const overlap = (a: Spike, b: Spike): boolean => !a.dates === !b.dates && a.first < b.end && b.first < a.end;

function draftOf(group: Spike[], search: ChangeSearch, frame: Frame): Draft<SpikeEvidence> {
  const { timeline } = search;
  const { edges } = timeline.coarse;
  const [{ changes, prominence: height, first, end, during, around, isOutlier, dates }] = group;
  const isLone = isOutlier && group.length === 1;
  const { evidence, ...parts } = sharedParts(frame, search, group, isLone ? 36 : 46 + Math.min(14, height / 2));
  return {
    ...parts,
    // Shuffling the times would not remove a lone outlier, so it claims no link with them.
    columns: isLone ? parts.columns.slice(-1) : parts.columns,
    subject: String(edges[first]),
    severity: "note",
    evidence: {
      ...evidence,
      exampleRows: rowsFrom(timeline, edges[first], edges[end]),
      direction: during > around ? "up" : "down",
      from: timeCell(timeline.time.index, edges[first]),
      end: timeCell(timeline.time.index, edges[end]),
      periods: end - first,
      during,
      around,
      height,
      ...(dates && {
        yearly: {
          dates: dates.slice(0, MOST_DATES).map(({ name }) => name),
          years: dates[0].periods.length,
          during: dates[0].mean,
          around: dates[0].usual,
        },
      }),
    },
    chart: () => ({ ...changeChart(search, changes, first), spans: [{ from: edges[first], to: edges[end] }] }),
  };
}

export const spike = defineDetector<"spike", SpikeEvidence>({
  id: "spike",
  summary: "A level, a label's share or the number of rows changed briefly.",
  budget: "standard",
  needs: [outlier],
  cellFields: ["label", "from", "end", "during", "around", "dates"],
  run: (context) =>
    changePass<SpikeEvidence>(context, (search) => {
      const days = search.changes.length > 0 ? daysByDate(search.timeline) : new Map();
      const spikes = search.changes.flatMap((changes, place) => {
        const isDated = place < MOST_DATED_SIGNALS && changes.signal.of !== "share" && changes.entityRow === undefined;
        return spikesOf(search, changes, isDated ? yearlyDates(changes, days) : []);
      });
      const news = foldAlike(spikes, overlap).filter((group) => !group.every((one) => isSaid(one, context)));
      return news.map((group) => draftOf(group, search, context.frame));
    }),
  claim({ columns, evidence }) {
    const { direction, periods, step, yearly } = evidence;
    const verb = direction === "up" ? "jumps" : "drops";
    if (yearly) {
      const [date, ...others] = [yearly.dates].flat().map(String);
      const [mean, usual] = showPair(evidence, yearly.during, yearly.around);
      const less = others.length > 0 ? `, and less so on ${showList(others)}` : "";
      return `${showSubject(columns, evidence)} ${verb} every ${date}, to a mean of ${mean} against a usual ${usual}${less}${showAlike(evidence, "moves then too", "move then too")}`;
    }
    const [during, around] = showPair(evidence, evidence.during, evidence.around);
    const from = showTime(evidence.from, step);
    const when = periods > 1 ? `for ${countOfPeriods(periods, step)} from ${from}` : showWhen(evidence.from, step);
    const moves = `${verb} to ${during} ${when}, against ${around} around then`;
    return `${showSubject(columns, evidence)} ${moves}${showAlike(evidence, "moves then too", "move then too")}`;
  },
  rows: ({ evidence, frame, runner }) => rowsBetween(frame, evidence.from, evidence.end, runner),
});
