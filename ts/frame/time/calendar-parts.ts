// Columns that only restate a date or datetime.
import { civilDate } from "../../column/iso-time.js";
import type { ColumnIndex } from "../../index/column-index.js";
import { sampleRows } from "../../index/sample-rows.js";
import { firstDayOf, modulo, weekdayOf } from "./calendar.js";
import { dayLength, isTime, UNIT_SECONDS } from "./step.js";
import type { UsableColumn } from "./time-axis.js";
import { SPELLINGS, spells } from "./time-parts.js";

const MOST_ROWS = 512;
const FEWEST_ROWS = 12;
const MOST_LEVELS = 366;
/** A power of two above any cycle's number of places. */
const MOST_PLACES = 512;
/** Two labels must each come back this often in a later round, such as another week, to prove that they follow it. */
const FEWEST_RETURNS = 5;
/** Without an hour column, local time is sought at these hours from UTC, in rows that are far from its midnight. */
const ZONES = [-12, -9, -6, -3, 0, 3, 6, 9, 12];
const ZONE_DOUBT_HOURS = 4;
/** A year with decimals may stand for any day of its month, but must follow the time closely over its span. */
const MOST_SLACK_HOURS = 31 * 24;
const MOST_SLACK_SHARE = 0.02;

/** A row's place in a cycle, such as its weekday, and which round of the cycle that is. */
interface Place {
  place: number;
  round: number;
}

/** A row of the sample. Most columns fail within a few rows, so its place in each cycle is found only on demand. */
interface Reading {
  at: number;
  day: number;
  hour: number;
  places?: Place[];
}

const CYCLES = [...placesOf(0, 0).keys()];

/** Whether two rows in one place of a cycle have different labels. It allocates nothing, since it is nearly always so. */
function clashes({ sample }: ColumnIndex, readings: readonly Reading[], cycle: number, codes: Uint16Array): boolean {
  codes.fill(0);
  for (const reading of readings) {
    const code = sample.codes[reading.at];
    if (code === 0) continue;
    reading.places ??= placesOf(reading.day, reading.hour);
    const slot = reading.places[cycle].place & (MOST_PLACES - 1);
    if (codes[slot] !== 0 && codes[slot] !== code) return true;
    codes[slot] = code;
  }
  return false;
}

function placesOf(day: number, hour: number): Place[] {
  const [year, month, dayOfMonth] = civilDate(day);
  const dayOfYear = day - firstDayOf(year * 12);
  const thursday = day - weekdayOf(day) + 3;
  const [weekYear] = civilDate(thursday);
  return [
    { place: year, round: 0 },
    { place: Math.ceil(month / 3), round: year },
    { place: month, round: year },
    { place: Math.floor((thursday - firstDayOf(weekYear * 12)) / 7), round: weekYear },
    { place: Math.floor(dayOfYear / 7), round: year },
    { place: dayOfYear, round: year },
    { place: month * 32 + dayOfMonth, round: year },
    { place: dayOfMonth, round: year * 12 + month },
    { place: weekdayOf(day), round: thursday },
    { place: hour, round: day },
  ];
}

/** Whether a column with no clash counts along with the cycle, or has labels that come back in every round. */
function follows({ sample, numbers, distinct }: ColumnIndex, readings: readonly Reading[], cycle: number): boolean {
  const rounds = new Map<number, number>();
  const returns = new Uint16Array(distinct + 1);
  let [offset, countsAlong]: [number | undefined, boolean] = [undefined, true];
  for (const { at, places } of readings) {
    const code = sample.codes[at];
    if (code === 0 || !places) continue;
    const { place, round } = places[cycle];
    if ((rounds.get(place) ?? round) !== round) returns[code]++;
    rounds.set(place, round);
    offset ??= sample.values[at] - place;
    countsAlong &&= sample.values[at] - place === offset;
  }
  if (countsAlong && rounds.size > 1) return true;
  const isCode = !numbers || (numbers.min >= 0 && numbers.max <= distinct + 1);
  const needed = distinct > FEWEST_RETURNS ? 2 : FEWEST_RETURNS;
  return isCode && returns.filter((count) => count >= needed).length >= Math.max(2, Math.min(distinct, 12) / 2);
}

/** The hours by which a column of hours is ahead of the times, in the season in which it is least so. */
function zoneOf({ numbers, distinct, sample }: ColumnIndex, hours: Map<number, number>): number | undefined {
  if (!numbers || numbers.min < 0 || numbers.max > 24 || distinct < 4) return;
  const leads = new Set<number>();
  for (const [at, hour] of hours) {
    if (sample.codes[at] > 0 && leads.add(modulo(sample.values[at] - Math.floor(hour), 24)).size > 2) return;
  }
  const least = [...leads].find((lead) => leads.size === 1 || leads.has((lead + 1) % 24));
  return least === undefined ? undefined : modulo(least + 11, 24) - 11;
}

/** Whether it is the minute, or in any unit the year with decimals or Unix time. */
function isArithmetic({ numbers, sample }: ColumnIndex, hours: Map<number, number>, spanHours: number): boolean {
  if (!numbers) return false;
  const holds = (test: (value: number, hour: number) => boolean): boolean => {
    for (const [at, hour] of hours) if (sample.codes[at] > 0 && !test(sample.values[at], hour)) return false;
    return true;
  };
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
function spellsTheDay(column: UsableColumn, hours: Map<number, number>): boolean {
  const isPlain = SPELLINGS.some(
    (spelling) =>
      spelling.gives !== "complete" &&
      (!column.usable.numbers || (!spelling.after && spelling.gives !== "year")) &&
      spells({ column, spelling }),
  );
  if (!isPlain) return false;
  const { codes } = column.usable.sample;
  const inTimeOrder = [...hours].sort((a, b) => a[1] - b[1]).map(([at]) => codes[at]);
  const changes = inTimeOrder.filter((code, position) => position > 0 && code !== inTimeOrder[position - 1]).length;
  return changes < column.usable.distinct;
}

/** The columns whose values follow from the time by the calendar, in UTC or in some local time. */
export function calendarPartsOf(time: ColumnIndex, columns: readonly UsableColumn[]): UsableColumn[] {
  const { values } = time.sample;
  const positions = Array.from(sampleRows(values.length, MOST_ROWS)).filter((at) => Number.isFinite(values[at]));
  const hours = new Map(positions.map((at) => [at, (values[at] * 24) / dayLength(time)]));
  const spanHours = Math.max(...hours.values()) - Math.min(...hours.values());
  const varied = columns.filter(
    ({ usable }) => usable.distinct > 1 && !isTime(usable) && usable.present >= Math.max(FEWEST_ROWS, usable.missing),
  );
  const parts = new Set(
    varied.filter((column) => isArithmetic(column.usable, hours, spanHours) || spellsTheDay(column, hours)),
  );
  const coded = varied.filter(
    ({ usable }) =>
      usable.distinct <= Math.min(MOST_LEVELS, usable.present - 1) && (usable.numbers?.decimals === 0 || usable.text),
  );
  const zones: [lead: number, doubt: number][] = [[0, 0]];
  for (const column of time.column.kind === "Datetime" ? coded : []) {
    const zone = zoneOf(column.usable, hours);
    if (zone !== undefined) parts.add(column);
    if (zone) zones.push([zone, 1]);
  }
  if (zones.length === 1 && time.column.kind === "Datetime" && time.column.zoned) {
    zones.push(...ZONES.map((zone): [number, number] => [zone, ZONE_DOUBT_HOURS]));
  }
  const scratch = new Uint16Array(MOST_PLACES);
  for (const [lead, doubt] of zones) {
    const left = coded.filter((column) => !parts.has(column));
    const readings = left.length > 0 ? readingsOf(hours, lead, doubt) : [];
    if (readings.length < FEWEST_ROWS) continue;
    for (const column of left) {
      const { usable } = column;
      if (CYCLES.some((cycle) => !clashes(usable, readings, cycle, scratch) && follows(usable, readings, cycle)))
        parts.add(column);
    }
  }
  return [...parts];
}

/** The rows in a local time that is `lead` hours ahead, or up to `doubt` hours more, where that leaves the day certain. */
function readingsOf(hours: Map<number, number>, lead: number, doubt: number): Reading[] {
  const readings: Reading[] = [];
  hours.forEach((hour, at) => {
    const day = Math.floor((hour + lead) / 24);
    const ofDay = Math.floor(hour + lead - 24 * day);
    if (ofDay + doubt < 24) readings.push({ at, day, hour: ofDay, places: undefined });
  });
  return readings;
}
