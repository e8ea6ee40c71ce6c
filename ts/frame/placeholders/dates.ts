import { civilDate, isoDate, MICROSECONDS_PER_DAY } from "../../column/iso-time.js";
import type { ColumnIndex, NumberSummary } from "../../index/column-index.js";
import { endsOf, type Level } from "../ends.js";
import type { Placeholder } from "../frame.js";
import { leading, placeholderOf, suspectSpikes } from "./suspects.js";

/** Day zero, or the first or last day, of spreadsheets, databases and programming languages. */
const LIMITS =
  /^(?:000[01]-01-01|(?:1000|1601|1753|1800|19(?:00|01|04|70))-01-01|1899-12-3[01]|1969-12-31|1677-09-2[12]|2262-04-11|2038-01-19|2079-06-06|\d\d99-(?:01-01|12-31)|(?:2100|[3-9]000)-(?:01-01|12-31))$/;
const FIRST_ENDLESS_YEAR = 9000;
/** A real series may start on such a day, and then its next date follows within a year or so, or within a few steps. */
const LEAST_GAP_DAYS = 3 * 365;
const LEAST_GAP_STEPS = 10;
const MOST_AT_AN_END = 8;

export function datePlaceholders(index: ColumnIndex, numbers: NumberSummary): Placeholder[] {
  const day = index.column.kind === "Date" ? 1 : MICROSECONDS_PER_DAY;
  const isEndless = (value: number): boolean => civilDate(Math.floor(value / day))[0] >= FIRST_ENDLESS_YEAR;
  const isLimit = (value: number): boolean => isEndless(value) || LIMITS.test(isoDate(value / day));
  const ends = endsOf(numbers, MOST_AT_AN_END);
  const suspects = ends.map((end) => leading(end, isLimit));
  const [first, last] = ends.map((end, side) => end[suspects[side]]);
  if (!first || !last)
    return ends[1].filter(({ value }) => isEndless(value)).map((level) => placeholderOf(index, level));
  const span = last.value - first.value;
  const step = span / Math.max(1, index.distinct - suspects[0] - suspects[1] - 1);
  const leastGap = Math.max(LEAST_GAP_DAYS * day, Math.min(LEAST_GAP_STEPS * step, 2 * span));
  const isApart = ({ value }: Level): boolean => Math.max(first.value - value, value - last.value) >= leastGap;
  const apart = ends.flatMap((end, side) => end.slice(0, suspects[side]).filter(isApart));
  const spikes = suspectSpikes(index, isLimit).filter((spike) => apart.every(({ value }) => value !== spike.value));
  return [...apart, ...spikes].map((level) => placeholderOf(index, level));
}
