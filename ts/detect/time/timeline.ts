// The periods that rows are aggregated to: fine ones in which cycles show, and coarse ones for all else.
import { lastAtMost } from "../../column/chunked.js";
import { floatColumn, type NumberColumn } from "../../column/kernel-column.js";
import {
  DAY,
  dayLength,
  isSameStep,
  isTime,
  type Step,
  slackOf,
  type TimeUnit,
  widthOf,
} from "../../frame/time/step.js";
import type { Span, TimeAxis } from "../../frame/time/time-axis.js";
import type { Runner } from "../../pool/runner.js";
import type { PassContext } from "../detector.js";
import { MOST_EXAMPLE_ROWS } from "../finding.js";
import { type Binned, binPeriods, edgesOf, numbersOf, periodCount } from "./periods.js";

export interface Timeline {
  time: TimeAxis;
  fine: Binned & { step: Step; edges: Float64Array };
  /** `starts` has the first fine period of each, then the number of fine periods. */
  coarse: { step: Step; edges: Float64Array; starts: Uint32Array };
  /** How long before the calendar's own each edge lies. */
  slack: number;
}

const MOST_FINE_PERIODS = 65_000;
/** Where those would be whole days, there may be this many quarters of a day, so that a daily cycle still shows. */
const MOST_QUARTER_DAYS = 250_000;
const QUARTER_DAY: Step = { unit: "hour", size: 6 };
const MOST_FINE_PERIODS_PER_ROW = 4;
const MOST_COARSE_PERIODS = 6000;
const FEWEST_EVENTS_PER_PERIOD = 4;
/** From this many days on, people ask on which day something changed, not in which hour. */
const DAYS_FOR_DAILY = 28;

const SIZES: [TimeUnit, number[]][] = [
  ["millisecond", [1, 10, 100]],
  ["second", [1, 10]],
  ["minute", [1, 10]],
  ["hour", [1, 3, 6]],
  ["day", [1]],
  ["week", [1]],
  ["month", [1, 3]],
  ["year", [1, 10, 100, 1000, 100_000]],
];
const LADDER = SIZES.flatMap(([unit, sizes]) => sizes.map((size): Step => ({ unit, size })));
export const HOUR: Step = { unit: "hour", size: 1 };
export const MONTH: Step = { unit: "month", size: 1 };

/** The axis's longest own step, then ever longer ones. */
function stepsOf({ index, stretches, span }: TimeAxis): Step[] {
  const width = (step: Step): number => widthOf(step, index);
  const [own] = stretches.map(({ step: { unit, size } }): Step => ({ unit, size })).sort((a, b) => width(b) - width(a));
  if (!isTime(index)) {
    const steps: Step[] = [own ?? { unit: "number", size: (span.to - span.from) / MOST_COARSE_PERIODS / 2 }];
    while (width(steps[steps.length - 1]) < span.to - span.from)
      steps.push({ unit: "number", size: 2 * width(steps[steps.length - 1]) });
    return steps;
  }
  return own ? [own, ...LADDER.filter((step) => width(step) > width(own))] : LADDER.filter((step) => width(step) >= 1);
}

function chooseSteps(time: TimeAxis, rows: number, isSample: boolean): { fine: Step; coarse: Step } {
  const { index, span } = time;
  const steps = stepsOf(time);
  const count = (step: Step): number => periodCount(step, span, index);
  const isLong = isTime(index) && count(DAY) >= DAYS_FOR_DAILY;
  const isScattered = isSample || time.layout === "events" || time.stretches.length === 0;
  const most = Math.min(MOST_COARSE_PERIODS, isScattered ? rows / FEWEST_EVENTS_PER_PERIOD : Infinity);
  const coarse =
    steps.find((step) => count(step) <= Math.min(most, isLong ? count(DAY) : Infinity)) ?? steps[steps.length - 1];
  const quarters = isTime(index) && !isScattered && count(QUARTER_DAY) <= MOST_QUARTER_DAYS ? count(QUARTER_DAY) : 0;
  const mostFine = Math.min(
    Math.max(MOST_FINE_PERIODS, quarters),
    MOST_FINE_PERIODS_PER_ROW * rows,
    isTime(index) ? count(HOUR) : 0,
  );
  return { coarse, fine: steps.find((step) => count(step) <= mostFine && count(step) > count(coarse)) ?? coarse };
}

/** Local midnights that UTC puts late on the day before still belong to their own day. */
function slackFor({ index, layout }: TimeAxis, step: Step): number {
  const [day, slack] = [dayLength(index), slackOf(step, index)];
  if (layout === "events" || !isTime(index) || widthOf(step, index) < day) return 0;
  const isEarly = (stamp: number): boolean => Math.floor((stamp + slack) / day) > Math.floor(stamp / day);
  return index.numbers?.lowest.values.some(isEarly) ? slack : 0;
}

export const calendarSpan = ({ from, to }: Span, slack: number): Span => ({ from: from + slack, to: to + slack });

/** The first fine period that starts in each of the longer periods, then the number of fine periods. */
export function startsOf(longer: Float64Array, fineEdges: Float64Array, slack: number): Uint32Array {
  const starts = new Uint32Array(longer.length);
  const count = fineEdges.length - 1;
  for (let position = 1, period = 0; position < longer.length; position++) {
    while (period < count && fineEdges[period] + slack < longer[position]) period++;
    starts[position] = period;
  }
  starts[longer.length - 1] = count;
  return starts;
}

/** A census in 1801, 1811 and so on has its own periods. Shorter ones and months must line up with the cycles. */
const isOffCalendar = (step: Step, { stretches }: TimeAxis): boolean =>
  ["day", "week", "year"].includes(step.unit) && stretches.some((stretch) => isSameStep(stretch.step, step));

async function timelineOf(time: TimeAxis, times: NumberColumn, rows: number, runner: Runner): Promise<Timeline> {
  const { fine, coarse } = chooseSteps(time, rows, rows < time.index.present);
  const slack = slackFor(time, fine);
  const span = calendarSpan(time.span, slack);
  const early = (edges: Float64Array): Float64Array => (slack === 0 ? edges : edges.map((edge) => edge - slack));
  const edges = early(edgesOf(fine, span, time.index, isOffCalendar(fine, time)));
  const longer = edgesOf(coarse, span, time.index, isOffCalendar(coarse, time));
  const binned = await runner.run(binPeriods, { times, edges });
  return {
    time,
    fine: { ...binned, step: fine, edges },
    coarse: { step: coarse, edges: early(longer), starts: startsOf(longer, edges, slack) },
    slack,
  };
}

export const sampleTimeline = (time: TimeAxis, runner: Runner): Promise<Timeline> =>
  timelineOf(time, floatColumn(time.index.sample.values), time.index.sample.values.length, runner);

/** Of all rows. Ask for it through `once`. */
export const fullTimeline = async ({ frame: { time }, runner }: PassContext): Promise<Timeline | undefined> =>
  time && timelineOf(time, numbersOf(time.index), time.index.present, runner);

/** The rows in each of some longer periods. */
export function rowCounts({ fine }: Timeline, starts: Uint32Array): Uint32Array {
  const counts = new Uint32Array(starts.length - 1);
  for (let position = 0; position < counts.length; position++) {
    for (let period = starts[position]; period < starts[position + 1]; period++)
      counts[position] += fine.counts[period];
  }
  return counts;
}

/** The first row of each of the first fine periods that have one, from a time on and before another. */
export function rowsFrom({ fine }: Timeline, from: number, end: number): number[] {
  const rows: number[] = [];
  const first = Math.max(0, lastAtMost(fine.edges, from));
  for (let period = first; fine.edges[period] < end && rows.length < MOST_EXAMPLE_ROWS; period++) {
    if (fine.counts[period] > 0) rows.push(fine.firstRows[period]);
  }
  return rows;
}
