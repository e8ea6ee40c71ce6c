// Weekends and opening hours: the periods of a week that are never expected.
import type { ColumnIndex } from "../../index/column-index.js";
import { defineKernel } from "../../pool/kernel.js";
import type { Runner } from "../../pool/runner.js";
import { A_MONDAY } from "./calendar.js";
import { dayLength, type Step, secondsOf, slackOf, UNIT_SECONDS } from "./step.js";

const MINUTES_PER_DAY = 1440;
/** A day or an hour that is this much emptier than the fullest is closed. */
const CLOSED_SHARE = 0.1;
/** In UTC, the first and last hours of opening are filled for at most two thirds of a year. */
const CLOSED_SHARE_IN_UTC = 0.7;
const DAYS_FOR_UTC_SHARE = 20;
/** What it takes to tell a schedule from a gap. Saturday and Sunday alone need only one week. */
const FEWEST_WEEKS = 4;
const FEWEST_DAYS = 3;

const weekOccupancy = defineKernel<
  { stamps: Float64Array; origin: number; day: number; slotsPerDay: number },
  { weekdays: Uint32Array; slots: Uint32Array }
>("week_occupancy");

/** 0 where the step is too long, too short or too odd to have a schedule. */
function slotsPerDay(step: Step): number {
  const slots = UNIT_SECONDS.day / secondsOf(step);
  return Number.isInteger(slots) && slots <= MINUTES_PER_DAY ? slots : 0;
}

export const weekOrigin = (step: Step, index: ColumnIndex): number =>
  A_MONDAY * dayLength(index) - slackOf(step, index);

/** 1 for each period of the week that is expected, from Monday. Empty where all are. */
export function openSlots(step: Step): Uint8Array {
  const { weekdays, hours } = step;
  const slots = weekdays || hours ? slotsPerDay(step) : 0;
  return Uint8Array.from({ length: 7 * slots }, (_, slot) => {
    const minute = ((slot % slots) * MINUTES_PER_DAY) / slots;
    const isOpenDay = weekdays?.includes(Math.floor(slot / slots) + 1) ?? true;
    return Number(isOpenDay && (hours?.some(({ from, to }) => from <= minute && minute < to) ?? true));
  });
}

function openWeekdays(counts: Uint32Array, days: number): Pick<Step, "weekdays"> {
  const fullest = Math.max(...counts);
  const weekdays = [1, 2, 3, 4, 5, 6, 7].filter((weekday) => counts[weekday - 1] > CLOSED_SHARE * fullest);
  const isSettled = days >= 7 * FEWEST_WEEKS || (days >= 7 && weekdays.join("") === "12345");
  return isSettled && weekdays.length < 7 ? { weekdays } : {};
}

function openHours(counts: Uint32Array, isUtc: boolean): Pick<Step, "hours"> {
  const fullest = Math.max(...counts);
  if (fullest < FEWEST_DAYS || Math.min(...counts) > CLOSED_SHARE * fullest) return {};
  const closedShare = isUtc && fullest >= DAYS_FOR_UTC_SHARE ? CLOSED_SHARE_IN_UTC : CLOSED_SHARE;
  const hours: NonNullable<Step["hours"]> = [];
  counts.forEach((count, slot) => {
    if (count <= closedShare * fullest) return;
    const [from, to] = [slot, slot + 1].map((edge) => (edge * MINUTES_PER_DAY) / counts.length);
    const last = hours.at(-1);
    if (last?.to === from) last.to = to;
    else hours.push({ from, to });
  });
  return { hours };
}

export async function withSchedule(
  step: Step,
  stamps: Float64Array,
  index: ColumnIndex,
  runner: Runner,
): Promise<Step> {
  if (slotsPerDay(step) === 0) return step;
  const day = dayLength(index);
  const request = { stamps, origin: weekOrigin(step, index), day, slotsPerDay: slotsPerDay(step) };
  const { weekdays, slots } = await runner.run(weekOccupancy, request);
  const isUtc = index.column.kind === "Datetime" && index.column.zoned;
  const days = (stamps[stamps.length - 1] - stamps[0]) / day;
  return { ...step, ...openWeekdays(weekdays, days), ...openHours(slots, isUtc) };
}
