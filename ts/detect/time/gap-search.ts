// Where an absent period is news: in a series, in a panel, among crowded events, and in a run of numbers.
import type { Frame, FrameColumn } from "../../frame/frame.js";
import { bodySpan } from "../../frame/time/find-cadence.js";
import { withSchedule } from "../../frame/time/schedule.js";
import { DAY, isTime } from "../../frame/time/step.js";
import type { Span, TimeAxis } from "../../frame/time/time-axis.js";
import type { Levels } from "../../index/column-index.js";
import { sampleRows } from "../../index/sample-rows.js";
import type { Runner } from "../../pool/runner.js";
import { periodCount } from "./periods.js";
import { type GapQuery, type Gaps, presentTimes, recountGaps } from "./recount-gaps.js";
import { axisColumns } from "./time-cells.js";

export interface GapSearch extends GapQuery {
  columns: FrameColumn[];
  span: Span;
  gaps: Gaps;
}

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
  const read = Array.from(sampleRows(counts.length, MOST_COUNTS_READ), (position) => counts[position]);
  const [ones, twos, threes] = [1, 2, 3].map((rows) => read.filter((count) => count === rows).length);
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

async function eventGaps(
  { index, span, stretches }: TimeAxis,
  runner: Runner,
): Promise<[GapQuery & { span: Span }, Levels][]> {
  const own = stretches.length > 0 ? await index.allLevels() : undefined;
  if (own && isCrowded(own)) return stretches.map(({ step, ...span }) => [{ time: index, step, span }, own]);
  if (index.column.kind !== "Datetime" || index.present < FEWEST_ROWS_PER_DAY * periodCount(DAY, span, index))
    return [];
  const query = { time: index, span, byCalendarDay: true };
  const days = await presentTimes(query, runner);
  return isCrowded(days) ? [[{ ...query, step: await withSchedule(DAY, days.values, index, runner) }, days]] : [];
}

async function axisGaps(frame: Frame, time: TimeAxis, runner: Runner): Promise<GapSearch[]> {
  const isByEntity = time.layout === "panel" || time.layout === "staggered";
  const columns = axisColumns(frame, isByEntity);
  const entity = isByEntity ? time.entity.map(({ usable }) => usable) : [];
  const queries: [GapQuery & { span: Span }, Levels?][] =
    time.layout === "events"
      ? await eventGaps(time, runner)
      : time.stretches.map(({ step, ...span }) => [{ time: time.index, step, entity, span }]);
  return Promise.all(
    queries.map(async ([query, present]) => ({ ...query, columns, gaps: await recountGaps(query, runner, present) })),
  );
}

/** Serial numbers, each in one row or in neighbouring rows, of which the index alone shows that some are skipped. */
async function numberGaps(column: FrameColumn, runner: Runner): Promise<GapSearch[]> {
  const { usable, role } = column;
  const { numbers, distinct, present, sorted } = usable;
  if (numbers?.decimals !== 0 || !numbers.step || isTime(usable) || distinct < FEWEST_NUMBERS) return [];
  if (!Number.isSafeInteger(numbers.min) || !Number.isSafeInteger(numbers.max)) return [];
  const isSerial = distinct >= LEAST_UNIQUE_SHARE * present || (sorted !== null && role === "identifier");
  const { size, count } = numbers.step;
  if (!isSerial || count === distinct - 1 || count < LEAST_DENSITY * (distinct - 2)) return [];
  const query = { time: usable, step: { unit: "number", size } as const, span: bodySpan(usable) };
  const gaps = await recountGaps(query, runner);
  return gaps.present >= LEAST_DENSITY * (gaps.present + gaps.absent) ? [{ ...query, columns: [column], gaps }] : [];
}

/** Every search that was made, with gaps or without. */
export async function searchGaps(frame: Frame, runner: Runner): Promise<GapSearch[]> {
  const serials = frame.columns.filter(
    ({ role }) => role === "identifier" || role === "row-number" || role === "measure",
  );
  const searches = await Promise.all([
    frame.time ? axisGaps(frame, frame.time, runner) : [],
    ...serials.map((column) => numberGaps(column, runner)),
  ]);
  const isRun = ({ gaps, byCalendarDay }: GapSearch): boolean =>
    !(byCalendarDay || frame.time?.layout === "events") ||
    gaps.absent <= MOST_ABSENT_SHARE * (gaps.absent + gaps.present);
  return searches.flat().filter(isRun);
}
