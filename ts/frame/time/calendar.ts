// Calendar arithmetic on day numbers, in which 1970-01-01 is day 0 and January of the year 0 is month 0.
import { civilDate } from "../../column/iso-time.js";

/** 1970-01-05 */
export const A_MONDAY = 4;

export const MONTH_NAMES =
  "January February March April May June July August September October November December".split(" ");

export const modulo = (value: number, divisor: number): number => ((value % divisor) + divisor) % divisor;

/** 0 is Monday. */
export const weekdayOf = (day: number): number => modulo(day - A_MONDAY, 7);

export function monthOf(day: number): number {
  const [year, month] = civilDate(day);
  return year * 12 + month - 1;
}

/** `Date.UTC` reads the years 0 to 99 as 1900 to 1999, so it is asked within one 400-year era. */
export function firstDayOf(month: number): number {
  const era = Math.floor(month / 4800) - 5;
  return Date.UTC(2000, modulo(month, 4800)) / 86_400_000 + era * 146_097;
}
