// Columns that only restate a date or datetime.
import type { ColumnIndex } from "../../index/column-index.js";
import { sampleRows } from "../../index/sample-rows.js";
import { modulo } from "./calendar.js";
import { Cycles, type TimedRow } from "./cycles.js";
import { dayLength, isTime, UNIT_SECONDS } from "./step.js";
import type { UsableColumn } from "./time-axis.js";
import { SPELLINGS, spells } from "./time-parts.js";

const MOST_ROWS = 512;
const FEWEST_ROWS = 12;
const MOST_LEVELS = 366;
/** Without an hour column, local time is sought at these hours from UTC, in rows that are far from its midnight. */
const ZONES = [-12, -9, -6, -3, 0, 3, 6, 9, 12];
const ZONE_DOUBT_HOURS = 4;
/** A year with decimals may stand for any day of its month, but must follow the time closely over its span. */
const MOST_SLACK_HOURS = 31 * 24;
const MOST_SLACK_SHARE = 0.02;
const MOST_SEASONS = 12;

function timedRows(time: ColumnIndex): TimedRow[] {
  const { values } = time.sample;
  const day = dayLength(time);
  const rows: TimedRow[] = [];
  for (const at of sampleRows(values.length, MOST_ROWS)) {
    if (Number.isFinite(values[at])) rows.push({ at, hour: (values[at] * 24) / day });
  }
  return rows;
}

/** The hours by which a column of hours is ahead of the times, in the season in which it is least so. */
function zoneOf({ numbers, distinct, sample }: ColumnIndex, rows: readonly TimedRow[]): number | undefined {
  if (!numbers || numbers.min < 0 || numbers.max > 24 || distinct < 4) return;
  const leads = new Set<number>();
  for (const { at, hour } of rows) {
    if (sample.codes[at] > 0 && leads.add(modulo(sample.values[at] - Math.floor(hour), 24)).size > 2) return;
  }
  const least = [...leads].find((lead) => leads.size === 1 || leads.has((lead + 1) % 24));
  return least === undefined ? undefined : modulo(least + 11, 24) - 11;
}

/** Whether it is the minute, or in any unit the year with decimals or Unix time. */
function isArithmetic({ numbers, sample }: ColumnIndex, rows: readonly TimedRow[], spanHours: number): boolean {
  if (!numbers) return false;
  const holds = (test: (value: number, hour: number) => boolean): boolean =>
    rows.every(({ at, hour }) => sample.codes[at] === 0 || test(sample.values[at], hour));
  const slack = Math.min(MOST_SLACK_HOURS, spanHours * MOST_SLACK_SHARE);
  const countsFrom = (origin: number): boolean => {
    let perHour: number | undefined;
    return holds((value, hour) => {
      perHour ??= value / (hour - origin);
      return Math.abs(value / perHour + origin - hour) <= slack;
    });
  };
  const isMinute = (value: number, hour: number): boolean =>
    value === modulo(Math.floor(Math.round(hour * 3600) / 60), 60);
  return holds(isMinute) || countsFrom(0) || countsFrom((-1970 * UNIT_SECONDS.year) / UNIT_SECONDS.hour);
}

/** Month names, "2024-03", 20240315 and the like say what they are, and need not come back to prove it. */
function spellsTheDay(column: UsableColumn, rows: readonly TimedRow[]): boolean {
  const isPlain = SPELLINGS.some(
    (spelling) =>
      spelling.gives !== "complete" &&
      (!column.usable.numbers || (!spelling.after && spelling.gives !== "year")) &&
      spells({ column, spelling }),
  );
  if (!isPlain) return false;
  const { codes } = column.usable.sample;
  const inTimeOrder = rows.toSorted((a, b) => a.hour - b.hour).map(({ at }) => codes[at]);
  const changes = inTimeOrder.filter((code, position) => position > 0 && code !== inTimeOrder[position - 1]).length;
  return changes < column.usable.distinct;
}

/** The columns whose values follow from the time by the calendar, in UTC or in some local time. */
export function calendarPartsOf(time: ColumnIndex, columns: readonly UsableColumn[]): UsableColumn[] {
  const rows = timedRows(time);
  const hours = rows.map(({ hour }) => hour);
  const spanHours = Math.max(...hours) - Math.min(...hours);
  const varied = columns.filter(
    ({ usable }) => usable.distinct > 1 && !isTime(usable) && usable.present >= Math.max(FEWEST_ROWS, usable.missing),
  );
  const parts = new Set(
    varied.filter((column) => isArithmetic(column.usable, rows, spanHours) || spellsTheDay(column, rows)),
  );
  const coded = varied.filter(
    ({ usable }) =>
      usable.distinct <= Math.min(MOST_LEVELS, usable.present - 1) && (usable.numbers?.decimals === 0 || usable.text),
  );
  const zones: [lead: number, doubt: number][] = [[0, 0]];
  for (const column of time.column.kind === "Datetime" ? coded : []) {
    const zone = zoneOf(column.usable, rows);
    if (zone !== undefined) parts.add(column);
    if (zone) zones.push([zone, 1]);
  }
  if (zones.length === 1 && time.column.kind === "Datetime" && time.column.zoned) {
    zones.push(...ZONES.map((zone): [number, number] => [zone, ZONE_DOUBT_HOURS]));
  }
  for (const [lead, doubt] of zones) {
    // Local time may be up to `doubt` hours later still, which must leave the day certain.
    const certain = doubt === 0 ? rows : rows.filter(({ hour }) => Math.floor(modulo(hour + lead, 24)) + doubt < 24);
    if (certain.length < FEWEST_ROWS) continue;
    const cycles = new Cycles(certain, lead);
    for (const column of coded)
      if (!parts.has(column) && cycles.followedBy(column.usable).length > 0) parts.add(column);
  }
  return [...parts];
}

/**
 * Whether a few labels change on the same days of every year, but not with the months or weeks. Someone chose those
 * days, so the calendar alone does not give them.
 */
export function isSeasonOf(date: ColumnIndex, labels: ColumnIndex): boolean {
  if (date.column.kind !== "Date" || labels.distinct > MOST_SEASONS) return false;
  const followed = new Cycles(timedRows(date), 0).followedBy(labels);
  return followed.length > 0 && followed.every((cycle) => cycle === "dayOfYear" || cycle === "monthAndDay");
}
