// Which end of 24-01-31 is the year. Nearly every such value is a date both ways, so only the whole column can tell.
import { chunkLength, isPresent } from "../../column/chunk.js";
import type { NumberCol } from "../../column/typed-col.js";
import type { ReadOptions } from "../read-options.js";
import { Reading } from "./readings.js";

export type YearPlace = "first" | "last" | "unknown";

const SAMPLED_ROWS = 2000;
/** Fewer distinct dates fall into a pattern by chance. */
const LEAST_DATES = 5;
/** The year stands last far more often, so the other reading has to be this much likelier. */
const LEAST_ODDS = 50_000;
/** Spans that differ by less are alike, however many dates they hold. */
const LEAST_SPAN_RATIO = 1.2;
const MILLISECONDS_PER_DAY = 86_400_000;

type Day = readonly [year: number, month: number, day: number];

/** The first date in each of some even stretches of rows, so that chunks do not matter. */
function sample(column: NumberCol): Date[] {
  const stretch = Math.ceil(column.chunks.reduce((sum, chunk) => sum + chunkLength(chunk), 0) / SAMPLED_ROWS);
  const unit = column.kind === "Datetime" ? (column.scale === 0 ? 1e-3 : 1e-6) : MILLISECONDS_PER_DAY;
  const dates: Date[] = [];
  let row = 0;
  for (const [position, chunk] of column.chunks.entries()) {
    const start = column.starts[position];
    while (row < start + chunk.values.length) {
      if (isPresent(chunk, row - start)) {
        dates.push(new Date(Math.round(Number(chunk.values[row - start]) * unit)));
        // The offset varies, or a table that repeats with the stretch would give one date only.
        const next = Math.floor(row / stretch) + 1;
        row = next * stretch + ((next * next) % stretch);
      } else row++;
    }
  }
  return dates;
}

const swapped = ([year, month, day]: Day): Day => [2000 + day, month, year % 100];
const ordinal = ([year, month, day]: Day): number => (year * 12 + month) * 31 + day;
const isMonthEnd = ([year, month, day]: Day): boolean => day >= new Date(Date.UTC(year, month, 0)).getUTCDate();
const areOn = (days: Day[], dayOfMonth: number): boolean => days.every(([, , day]) => day === dayOfMonth);
const areMonthEdges = (days: Day[]): boolean => areOn(days, 1) || days.every(isMonthEnd);

/** How many days, or months, lie from the earliest to the latest. */
function span(days: Day[], isMonthly: boolean): number {
  const ordinals = days.map(ordinal);
  return (Math.max(...ordinals) - Math.min(...ordinals)) / (isMonthly ? 31 : 1) + 1;
}

/** How many steps go against the rows' main direction. */
function disorder(days: Day[]): number {
  const steps = days.slice(1).map((day, before) => ordinal(day) - ordinal(days[before]));
  return Math.min(steps.filter((step) => step > 0).length, steps.filter((step) => step < 0).length);
}

/** Weighs the same cells read with the year first and, where they can be, with the day first. */
function weigh(byYear: Day[], byDay: Day[] | undefined, hasTimes: boolean): YearPlace {
  const count = new Set(byYear.map(ordinal)).size;
  if (count < (hasTimes ? 2 : LEAST_DATES)) return "last";
  const days = byYear.map(([, , day]) => day);
  const runsThroughMonth = Math.min(...days) <= 7 && Math.max(...days) >= 28;
  if (!byDay) return runsThroughMonth || areMonthEdges(byYear) ? "first" : "last";

  const [yearDisorder, dayDisorder] = [disorder(byYear), disorder(byDay)];
  if (2 * dayDisorder < yearDisorder) return "last";
  const isMonthly = areMonthEdges(byYear) || (areOn(byYear, days[0]) && yearDisorder === 0 && dayDisorder > 0);
  const isMidMonth = [14, 15, 16].some((day) => areOn(byDay, day)) && !hasTimes && Math.max(...days) < 30;
  const areMonthFirstStarts = byDay.every(([, month, day]) => month === 1 && day <= 12);
  const isRivalMonthly = areMonthEdges(byDay) || isMidMonth || areMonthFirstStarts;

  // Each date is likelier by the ratio of the spans that it could have fallen in.
  const ratio = span(byDay, isRivalMonthly) / span(byYear, isMonthly);
  let odds = 1;
  for (let dates = 0; dates < count; dates++) odds *= ratio;
  const isYearly = isRivalMonthly && byDay.every(([, month]) => month === byDay[0][1]);
  if (isYearly || ratio < LEAST_SPAN_RATIO || odds < LEAST_ODDS) return "last";
  if (runsThroughMonth || isMonthly || (hasTimes && span(byYear, false) <= 31)) return "first";
  // More dates than a month holds would have reached both its ends.
  return count > 31 ? "last" : "unknown";
}

/** For a column whose cells can all start with the year. `reading` gave `column`, and is the first that fits. */
export function yearPlace(column: NumberCol, reading: number, { yearFirst, dayFirst }: ReadOptions): YearPlace {
  if (yearFirst !== undefined) return yearFirst ? "first" : "last";
  if (reading === Reading.MonthFirst || dayFirst !== undefined) return "last";
  const dates = sample(column);
  const days = dates.map((date): Day => [date.getUTCFullYear(), date.getUTCMonth() + 1, date.getUTCDate()]);
  const hasTimes = new Set(dates.map((date) => date.getTime() % MILLISECONDS_PER_DAY)).size >= LEAST_DATES;
  return reading === Reading.DayFirst ? weigh(days.map(swapped), days, hasTimes) : weigh(days, undefined, hasTimes);
}
