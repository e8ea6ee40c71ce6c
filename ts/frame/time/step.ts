// The distance between periods, as plain data that evidence and checks can hold.
import { MICROSECONDS_PER_DAY } from "../../column/iso-time.js";
import type { ColumnIndex } from "../../index/column-index.js";

/** Months and years at their mean lengths. Longest first. */
export const UNIT_SECONDS = {
  year: 31_556_952,
  month: 2_629_746,
  week: 604_800,
  day: 86_400,
  hour: 3600,
  minute: 60,
  second: 1,
  millisecond: 0.001,
} as const;

export type TimeUnit = keyof typeof UNIT_SECONDS;

export interface Step {
  /** `number` is for a sequence of plain numbers. */
  unit: TimeUnit | "number";
  size: number;
  /** The days on which periods are expected, where not all are: 1 is Monday and 7 is Sunday. */
  weekdays?: number[];
  /** The times at which periods are expected, where not all are, in minutes from midnight. `to` is not included. */
  hours?: { from: number; to: number }[];
}

export const DAY: Step = { unit: "day", size: 1 };

export const isTime = ({ column }: ColumnIndex): boolean => column.kind === "Date" || column.kind === "Datetime";

/** One day on a column's own scale. */
export const dayLength = ({ column }: ColumnIndex): number => (column.kind === "Datetime" ? MICROSECONDS_PER_DAY : 1);

export const secondsOf = ({ unit, size }: Step): number => (unit === "number" ? Number.NaN : size * UNIT_SECONDS[unit]);

/** One step on a column's own scale. */
export function widthOf(step: Step, index: ColumnIndex): number {
  if (step.unit === "number") return step.size;
  return index.column.kind === "Datetime" ? secondsOf(step) * 1e6 : secondsOf(step) / UNIT_SECONDS.day;
}

/**
 * How early a stamp may come and still belong to the next period. Midnight in Europe is 22:00 or 23:00 in UTC, by the
 * season, and a logger's clock may run a little fast.
 */
export function slackOf(step: Step, index: ColumnIndex): number {
  if (index.column.kind !== "Datetime") return 0;
  if (secondsOf(step) < UNIT_SECONDS.day) return widthOf(step, index) / 20;
  return index.column.zoned ? MICROSECONDS_PER_DAY / 12 : 0;
}

export const isSameStep = (a: Step, b: Step): boolean => a.unit === b.unit && a.size === b.size;

/** "hour", "business day", "quarter" or "15-minute period" */
export function periodName({ unit, size, weekdays }: Step): string {
  if (unit === "number") return size === 1 ? "number" : "step";
  if (unit === "month" && size === 3) return "quarter";
  if (unit === "year" && size === 10) return "decade";
  if (size !== 1) return `${size}-${unit} period`;
  return unit === "day" && weekdays ? "business day" : unit;
}
