// Spreadsheets keep a date as a count of days, and an export that loses its formats shows the count.
import { civilDate } from "../../column/iso-time.js";
import type { FrameColumn } from "../../frame/frame.js";
import { endsAbruptly } from "../../frame/references.js";

/** 1970-01-01 as a spreadsheet counts it. */
export const UNIX_EPOCH_SERIAL = 25_569;
/** 1980 to 2040 where the numbers keep to the calendar. Where they only fill a range, 2010 to 2030. */
const [EARLIEST, LATEST] = [29_221, 51_501];
const [EARLIEST_BY_RANGE, LATEST_BY_RANGE] = [40_179, 47_848];
const FEWEST_MONTHS = 6;
/** This many other numbers miss every weekend once in 800 columns. */
const FEWEST_DAYS = 20;

const dayOfMonth = (serial: number): number => civilDate(serial - UNIX_EPOCH_SERIAL)[2];
/** Serial 0 was a Saturday. */
const isWeekday = (serial: number): boolean => serial % 7 > 1;

export function holdsDateSerials({ usable, role, type }: FrameColumn): boolean {
  const { numbers, distinct, present, sorted } = usable;
  if (numbers?.decimals !== 0 || numbers.min < EARLIEST || numbers.max > LATEST || distinct < FEWEST_MONTHS)
    return false;
  if (role === "time" || (type !== "integer" && type !== "float")) return false;
  const serials = [...numbers.lowest.values, ...numbers.highest.values];
  const isMonthly = [0, 1].some((shift) => serials.every((serial) => dayOfMonth(serial + shift) === 1));
  const isWeekly = numbers.step?.size === 7 && serials.every((serial) => (serial - numbers.min) % 7 === 0);
  if (isMonthly || isWeekly) return true;
  if (distinct < FEWEST_DAYS || !endsAbruptly(usable)) return false;
  if (serials.every(isWeekday)) return true;
  const isInRange = numbers.min >= EARLIEST_BY_RANGE && numbers.max <= LATEST_BY_RANGE;
  // A run with no repeat is as likely to number invoices, unless it starts with a month.
  const isLikeDays = distinct < present || (sorted !== null && dayOfMonth(numbers.min) === 1);
  return isInRange && numbers.step?.size === 1 && isLikeDays;
}
