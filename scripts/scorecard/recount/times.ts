import { max, range } from "d3-array";
import { type Cell, MILLISECONDS_A_DAY } from "../tables/table.js";
import type { FindingOfKind } from "./recounted.js";
import { isTime, numberOf, type Sheet } from "./sheet.js";

export type Step = FindingOfKind<"gap">["evidence"]["step"];

const DAYS_A_MONTH = 30.436875;

const DAYS_IN: Record<Step["unit"], number> = {
  millisecond: 1 / MILLISECONDS_A_DAY,
  second: 1 / 86_400,
  minute: 1 / 1440,
  hour: 1 / 24,
  day: 1,
  week: 7,
  month: DAYS_A_MONTH,

  year: 12 * DAYS_A_MONTH,
  number: 1,
};

const toMilliseconds = (days: number): number => Math.round(days * MILLISECONDS_A_DAY);

/** Each row's time in days, from one column or from a date or a year and its smaller parts. */
export function timesOf(sheet: Sheet, [first, ...rest]: string[], step?: Step): number[] {
  const [starts, parts] = [sheet.numbers(first), rest.map((name) => sheet.numbers(name))];
  if (step?.unit === "number") return starts;
  const isDated = sheet.cells(first).some(isTime);
  const monthsAPart = parts.length === 1 && max(parts[0]) === 4 ? 3 : 1;
  return starts.map((start, row) => {
    const own = parts.map((part) => part[row]);
    const [month = 1, day = 1, hour = 0, minute = 0] = isDated ? [1, 1, ...own] : own;
    const date = isDated ? toMilliseconds(start) : Date.UTC(start, (month - 1) * monthsAPart, day);
    return (date + (hour * 60 + minute) * 60_000) / MILLISECONDS_A_DAY;
  });
}

/** Whether a time lies from `from` up to `end`. */
export const isWithin = (time: number, from: Cell, end: Cell): boolean =>
  time >= numberOf(from) && time < numberOf(end);

/** The periods between two neighbouring times that the step expects. */
export function absentBetween(after: number, before: number, { unit, size, weekdays, hours }: Step): number {
  const length = DAYS_IN[unit] * size;
  const between = Math.max(0, Math.round((before - after) / length) - 1);
  if (!weekdays && !hours) return between;
  return range(1, between + 1).filter((period) => {
    const time = new Date(toMilliseconds(after + period * length));
    const minute = time.getUTCHours() * 60 + time.getUTCMinutes();
    const isOpen = hours?.some(({ from, to }) => minute >= from && minute < to) ?? true;
    return isOpen && (weekdays?.includes(time.getUTCDay() || 7) ?? true);
  }).length;
}

/** A time's hour of the day, day of the week from Monday or month of the year, where the cycle is one of those. */
export function phaseOf(time: number, { unit, size }: Step, length: number): number | undefined {
  const date = new Date(toMilliseconds(time));
  const minuteOfWeek = ((date.getUTCDay() + 6) % 7) * 1440 + date.getUTCHours() * 60 + date.getUTCMinutes();
  const days = DAYS_IN[unit] * size * length;
  if (Math.abs(days - DAYS_IN.year) < 1e-9) return Math.floor((date.getUTCMonth() * length) / 12);
  if (![1 / 24, 1, 7].some((round) => Math.abs(days - round) < 1e-9)) return undefined;
  return Math.floor(minuteOfWeek / Math.round(DAYS_IN[unit] * size * 1440)) % length;
}
