// Dates on which a daily series jumps or drops every year, as it does on holidays.
import { civilDate } from "../../../column/iso-time.js";
import { MONTH_NAMES } from "../../../frame/time/calendar.js";
import { DAY, dayLength, isSameStep } from "../../../frame/time/step.js";
import type { Timeline } from "../timeline.js";
import type { Changes } from "./search-changes.js";

export interface YearlyDate {
  /** "25 December" */
  name: string;
  /** Its coarse period in each year. */
  periods: number[];
  /** The mean of those days, and of what is usual on their weekdays at that time of year. */
  mean: number;
  usual: number;
  /** Their median distance from the usual, in robust standard deviations. */
  height: number;
}

const FEWEST_YEARS = 3;
/** In this share of the years, a date is this many robust standard deviations to one side. */
const LEAST_SHARE_OF_YEARS = 0.7;
const LEAST_HEIGHT = 4;
/** The median size of a normal deviate. */
const NORMAL_MEDIAN = 0.6745;
const WEEK = 7;

const medianOf = (values: Float64Array): number => values.toSorted()[values.length >> 1];

/** The mean of the middle two of the same weekday in the two weeks on either side. NaN if one has no rows. */
function usualAt(means: Float64Array, day: number): number {
  const [a, b, c, d] = [means[day - 2 * WEEK], means[day - WEEK], means[day + WEEK], means[day + 2 * WEEK]];
  return (a + b + c + d - Math.min(a, b, c, d) - Math.max(a, b, c, d)) / 2;
}

/** The coarse periods of each date of the year. There are none unless those are days, over several years. */
export function daysByDate({ time, coarse, slack }: Timeline): Map<string, number[]> {
  const days = new Map<string, number[]>();
  if (!isSameStep(coarse.step, DAY) || coarse.edges.length < 365 * FEWEST_YEARS) return days;
  for (let period = 0; period < coarse.edges.length - 1; period++) {
    const [, month, day] = civilDate(Math.round((coarse.edges[period] + slack) / dayLength(time.index)));
    const name = `${day} ${MONTH_NAMES[month - 1]}`;
    const periods = days.get(name);
    if (periods) periods.push(period);
    else days.set(name, [period]);
  }
  return days;
}

/** The tallest first, and only those that go its way. */
export function yearlyDates({ counts, sums }: Changes, days: Map<string, number[]>): YearlyDate[] {
  if (days.size === 0) return [];
  const means = sums.map((sum, day) => sum / counts[day]);
  const distances = means.map((mean, day) => mean - usualAt(means, day));
  const scale = medianOf(distances.filter(Number.isFinite).map(Math.abs)) / NORMAL_MEDIAN;
  if (!(scale > 0)) return [];
  const dates: YearlyDate[] = [];
  for (const [name, all] of days) {
    const periods = all.filter((day) => Number.isFinite(distances[day]));
    const needed = Math.max(FEWEST_YEARS, LEAST_SHARE_OF_YEARS * periods.length);
    const isFar = (sign: number): boolean =>
      periods.filter((day) => sign * distances[day] >= LEAST_HEIGHT * scale).length >= needed;
    if (!isFar(1) && !isFar(-1)) continue;
    const meanOf = (list: Float64Array): number => periods.reduce((sum, day) => sum + list[day], 0) / periods.length;
    const height = medianOf(Float64Array.from(periods, (day) => distances[day])) / scale;
    dates.push({ name, periods, mean: meanOf(means), usual: meanOf(means) - meanOf(distances), height });
  }
  dates.sort((a, b) => Math.abs(b.height) - Math.abs(a.height));
  return dates.filter(({ height }) => height * dates[0].height > 0);
}
