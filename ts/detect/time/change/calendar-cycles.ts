// The cycles that the calendar suggests, laid over a timeline's fine periods.
import { MONTH_NAMES, modulo, monthOf, weekdayOf } from "../../../frame/time/calendar.js";
import { DAY, dayLength, isTime, type Step, secondsOf, UNIT_SECONDS } from "../../../frame/time/step.js";
import { edgesOf, periodCount } from "../periods.js";
import { calendarSpan, HOUR, MONTH, startsOf, type Timeline } from "../timeline.js";

export interface CalendarCycle {
  name: "daily" | "weekly" | "yearly";
  /** One phase. */
  cell: Step;
  labelOf(phase: number): string;
  /** The first fine period of each cell, then the number of fine periods. */
  cells: Uint32Array;
  length: number;
  firstPhase: number;
  smooth: boolean;
}

const WEEKDAY_NAMES = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday".split(" ");

/** Those of which the span holds two rounds, shortest first. */
export function calendarCycles({ time: { index, span }, fine, coarse, slack }: Timeline): CalendarCycle[] {
  if (!isTime(index)) return [];
  const [day, seconds] = [dayLength(index), secondsOf(fine.step)];
  const zone = index.column.kind === "Datetime" && index.column.zoned ? " UTC" : "";
  const cycles: CalendarCycle[] = [];
  const add = (
    name: CalendarCycle["name"],
    cell: Step,
    length: number,
    phaseAt: (day: number) => number,
    labelOf: CalendarCycle["labelOf"],
  ): void => {
    if (!Number.isInteger(length) || length < 2 || periodCount(cell, span, index) < 2 * length - 1) return;
    const edges = edgesOf(cell, calendarSpan(span, slack), index);
    const smooth = name === "yearly" && secondsOf(coarse.step) < secondsOf(cell);
    cycles.push({
      name,
      cell,
      labelOf,
      cells: startsOf(edges, fine.edges, slack),
      length,
      firstPhase: phaseAt(edges[0] / day),
      smooth,
    });
  };

  const partOfDay = seconds > UNIT_SECONDS.hour ? fine.step : HOUR;
  const perDay = UNIT_SECONDS.day / secondsOf(partOfDay);
  const clockOf = (phase: number): string =>
    `${new Date(phase * secondsOf(partOfDay) * 1000).toISOString().slice(11, 16)}${zone}`;
  add("daily", partOfDay, perDay, (first) => modulo(Math.round(first * perDay), perDay), clockOf);
  if (seconds <= UNIT_SECONDS.day) add("weekly", DAY, 7, weekdayOf, (phase) => WEEKDAY_NAMES[phase]);
  if (fine.step.unit === "month" || seconds < UNIT_SECONDS.month) {
    const months = fine.step.unit === "month" ? fine.step.size : 1;
    const nameOf = (phase: number): string => (months === 3 ? `Q${phase + 1}` : MONTH_NAMES[phase * months]);
    add("yearly", { ...MONTH, size: months }, 12 / months, (first) => modulo(monthOf(first), 12) / months, nameOf);
  }
  return cycles;
}
