// Where an absent period is news: in a series, in a panel, among crowded events, and in a run of numbers.

import type { Frame, FrameColumn } from "../../frame/frame.js";
import { bodySpan } from "../../frame/time/find-cadence.js";
import { withSchedule } from "../../frame/time/schedule.js";
import { DAY, isTime, type Step, widthOf } from "../../frame/time/step.js";
import type { Span, TimeAxis } from "../../frame/time/time-axis.js";
import type { Levels } from "../../index/column-index.js";
import { sampleRows } from "../../index/sample-rows.js";
import type { Runner } from "../../pool/runner.js";
import { edgesOf, periodCount } from "./periods.js";
import { type GapQuery, type Gaps, occupied, presentTimes, recountGaps } from "./recount-gaps.js";
import { axisColumns } from "./time-cells.js";
import { rowCounts, startsOf, type Timeline } from "./timeline.js";

export interface GapSearch extends GapQuery {
  columns: FrameColumn[];
  span: Span;
  gaps: Gaps;
}

/** Gives the timeline that other passes share. */
type SharedTimeline = () => Promise<Timeline | undefined>;

/** Events leave a period empty by chance unless so few periods have a single row, and a typical one has several. */
const MOST_SINGLE_ROW_SHARE = 0.02;
const MOST_CHANCE_GAPS = 0.05;
const FEWEST_ROWS_PER_DAY = 3;
const FEWEST_EVENT_PERIODS = 7;
const MOST_COUNTS_READ = 8192;
/** Past this share of absent periods, the rows come in bouts and there is no run to have gaps. */
const MOST_ABSENT_SHARE = 0.5;
/** A run of numbers is this long and this dense, which no measure is while its values stay distinct. */
const FEWEST_NUMBERS = 8;
const LEAST_DENSITY = 0.8;
const LEAST_UNIQUE_SHARE = 0.98;

/** Chao's estimate of the periods that chance would leave empty, from those with one row and with two. */
function isCrowded({ counts }: Levels): boolean {
  const read = sampleRows(counts.length, MOST_COUNTS_READ);
  const periodsByRows = [0, 0, 0, 0];
  for (let at = 0; at < read.length; at++) if (counts[read[at]] <= 3) periodsByRows[counts[read[at]]]++;
  const [, ones, twos, threes] = periodsByRows;
  const isEven = twos === read.length - ones || threes === read.length - ones - twos;
  // Few periods may hold no single row by luck, so the same ratio is also taken one step up.
  const expected = Math.max(
    (ones * (ones - 1)) / (2 * twos + 2),
    isEven ? 0 : (twos * (twos - 1) * twos) / (4.5 * (threes + 1) * (threes + 1)),
  );
  return (
    read.length >= FEWEST_EVENT_PERIODS &&
    ones <= 1 + MOST_SINGLE_ROW_SHARE * read.length &&
    expected <= MOST_CHANCE_GAPS
  );
}

/** The days that have rows, added up from the fine periods. There are none unless those make whole days. */
function daysIn(timeline: Timeline): Levels | undefined {
  const { time, fine } = timeline;
  if (!Number.isInteger(widthOf(DAY, time.index) / widthOf(fine.step, time.index))) return undefined;
  const edges = edgesOf(DAY, time.span, time.index);
  const starts = startsOf(edges, fine.edges, 0);
  const firstRows = new Uint32Array(edges.length - 1).fill(-1);
  for (let day = 0; day < firstRows.length; day++) {
    for (let period = starts[day]; period < starts[day + 1]; period++) {
      if (fine.counts[period] > 0) firstRows[day] = Math.min(firstRows[day], fine.firstRows[period]);
    }
  }
  return occupied({ values: edges.subarray(0, -1), counts: rowCounts(timeline, starts), firstRows });
}

async function eventGaps(
  { index, span, stretches }: TimeAxis,
  runner: Runner,
  sharedTimeline?: SharedTimeline,
): Promise<[GapQuery & { span: Span }, Levels][]> {
  const own = stretches.length > 0 ? await index.allLevels() : undefined;
  if (own && isCrowded(own)) return stretches.map(({ step, ...span }) => [{ time: index, step, span }, own]);
  if (index.column.kind !== "Datetime" || index.present < FEWEST_ROWS_PER_DAY * periodCount(DAY, span, index))
    return [];
  const query = { time: index, span, byCalendarDay: true };
  const timeline = await sharedTimeline?.();
  const days = (timeline && daysIn(timeline)) ?? (await presentTimes(query, runner));
  return isCrowded(days) ? [[{ ...query, step: await withSchedule(DAY, days.values, index, runner) }, days]] : [];
}

async function axisGaps(frame: Frame, time: TimeAxis, runner: Runner, timeline?: SharedTimeline): Promise<GapSearch[]> {
  const isByEntity = time.layout === "panel" || time.layout === "staggered";
  const columns = axisColumns(frame, isByEntity);
  const entity = isByEntity ? time.entity.map(({ usable }) => usable) : [];
  const queries: [GapQuery & { span: Span }, Levels?][] =
    time.layout === "events"
      ? await eventGaps(time, runner, timeline)
      : time.stretches.map(({ step, ...span }) => [{ time: time.index, step, entity, span }]);
  return Promise.all(
    queries.map(async ([query, present]) => ({ ...query, columns, gaps: await recountGaps(query, runner, present) })),
  );
}

/** The step of serial numbers, each in one row or in neighbouring rows, where the index shows that some are skipped. */
function brokenRunStep(column: FrameColumn): Step | undefined {
  const { usable, role } = column;
  const { numbers, distinct, present, sorted } = usable;
  if (numbers?.decimals !== 0 || !numbers.step || isTime(usable) || distinct < FEWEST_NUMBERS) return;
  if (!Number.isSafeInteger(numbers.min) || !Number.isSafeInteger(numbers.max)) return;
  const isSerial = distinct >= LEAST_UNIQUE_SHARE * present || (sorted !== null && role === "identifier");
  const { size, count } = numbers.step;
  const isBroken = count < distinct - 1 && count >= LEAST_DENSITY * (distinct - 2);
  return isSerial && isBroken ? { unit: "number", size } : undefined;
}

async function numberGaps(column: FrameColumn, step: Step, runner: Runner): Promise<GapSearch[]> {
  const query = { time: column.usable, step, span: bodySpan(column.usable) };
  const gaps = await recountGaps(query, runner);
  return gaps.present >= LEAST_DENSITY * (gaps.present + gaps.absent) ? [{ ...query, columns: [column], gaps }] : [];
}

/** Every search that was made, with gaps or without. */
export async function searchGaps(frame: Frame, runner: Runner, timeline?: SharedTimeline): Promise<GapSearch[]> {
  const serials = frame.columns.filter(
    ({ role }) => role === "identifier" || role === "row-number" || role === "measure",
  );
  const searches = await Promise.all([
    frame.time ? axisGaps(frame, frame.time, runner, timeline) : [],
    ...serials.flatMap((column) => {
      const step = brokenRunStep(column);
      return step ? numberGaps(column, step, runner) : [];
    }),
  ]);
  const isRun = ({ gaps, byCalendarDay }: GapSearch): boolean =>
    !(byCalendarDay || frame.time?.layout === "events") ||
    gaps.absent <= MOST_ABSENT_SHARE * (gaps.absent + gaps.present);
  return searches.flat().filter(isRun);
}
