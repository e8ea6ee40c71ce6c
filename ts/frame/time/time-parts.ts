// The ways in which a column's content can spell a time, or a part of one.
import { type Cell, cellAt } from "../../column/cell.js";
import type { ColumnIndex, Levels } from "../../index/column-index.js";
import { firstDayOf, MONTH_NAMES } from "./calendar.js";
import { dayLength, isTime, UNIT_SECONDS } from "./step.js";
import type { UsableColumn } from "./time-axis.js";

/** What a value adds to a row's time. */
export interface Moment {
  months?: number;
  days?: number;
  seconds?: number;
}

/** How far down a time is known. */
export type Precision = "year" | "quarter" | "month" | "day" | "hour" | "complete";

export interface Spelling {
  /** What it refines. Without one it starts a time. */
  after?: Precision;
  gives: Precision;
  /** Where numbers in its range could as well be anything: whether the column has the whole range. */
  isFull?(index: ColumnIndex): boolean;
  /** Where a part of the range will do if the rows come in its order: whether the column has such a part. */
  isLikely?(index: ColumnIndex): boolean;
  /** Its numbers have decimals. */
  isFractional?: boolean;
  number?(value: number): Moment | undefined;
  text?(value: string): Moment | undefined;
}

export interface TimePart {
  column: UsableColumn;
  spelling: Spelling;
}

/** Earlier years are too like other numbers. */
export const [FIRST_YEAR, LAST_YEAR] = [1700, 2100];
const FIRST_LAST_YEAR = 1900;
/** In months, for a year that is written with two decimals. */
const MONTH_ROUNDING = 0.05;
const YEAR_STEPS = [1, 2, 3, 4, 5, 10];
/** A calendar part's commonest value is at most this many times as common as the mean. A count's usually is more. */
const MOST_UNEVEN = 2.5;

const within = (value: number, min: number, max: number): boolean =>
  Number.isInteger(value) && value >= min && value <= max;

const ranges = ({ numbers }: ColumnIndex, min: [number, number], max: [number, number]): boolean =>
  numbers !== undefined && within(numbers.min, ...min) && within(numbers.max, ...max);

const isEven = ({ concentration, distinct }: ColumnIndex): boolean => concentration.topShare * distinct <= MOST_UNEVEN;

const hasNoHole = ({ numbers, distinct }: ColumnIndex): boolean => numbers?.step?.count === distinct - 1;

function date(year: number, month = 1, day = 1): Moment | undefined {
  if (!within(year, FIRST_YEAR, LAST_YEAR) || !within(month, 1, 12)) return;
  const months = year * 12 + month - 1;
  return within(day, 1, firstDayOf(months + 1) - firstDayOf(months)) ? { months, days: day - 1 } : undefined;
}

/** From 1, or 0 for no English month. */
const monthNamed = (text: string): number =>
  text.length < 3 ? 0 : MONTH_NAMES.findIndex((name) => name.toLowerCase().startsWith(text.toLowerCase())) + 1;

function yearAndMonth(text: string): Moment | undefined {
  const [, year, month] = /^(\d{4})(?:[-/]|-?M)(\d\d?)$/i.exec(text) ?? [];
  if (year) return date(Number(year), Number(month));
  const [, name, laterYear] = /^([a-z]+|\d\d?)[-/ ](\d{4})$/i.exec(text) ?? [];
  return name ? date(Number(laterYear), Number(name) || monthNamed(name)) : undefined;
}

function yearAndQuarter(text: string): Moment | undefined {
  const [, year, quarter] = /^(\d{4})[-/ ]?Q([1-4])$/i.exec(text.replace(/^(Q\d)[-/ ]?(\d{4})$/i, "$2$1")) ?? [];
  return year ? date(Number(year), 3 * Number(quarter) - 2) : undefined;
}

/** A month or quarter as R and many statistical offices write it: 1949.25 is April. */
function decimalYear(value: number): Moment | undefined {
  const months = Math.round(value * 12);
  return Math.abs(value * 12 - months) <= MONTH_ROUNDING ? date(Math.floor(months / 12), (months % 12) + 1) : undefined;
}

function clock(text: string): Moment | undefined {
  const [, hour, minute, second = 0, half] = /^(\d\d?):([0-5]\d)(?::([0-5]\d)(?:\.\d+)?)? ?([ap]m)?$/i.exec(text) ?? [];
  const hours = half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour);
  return hours <= 24 ? { seconds: hours * 3600 + Number(minute) * 60 + Number(second) } : undefined;
}

const counting = (first: number, last: number, moment: (value: number) => Moment) => (value: number) =>
  within(value, first, last) ? moment(value) : undefined;

const monthOfYear = counting(1, 12, (month) => ({ months: month - 1 }));
const quarterOfYear = counting(1, 4, (quarter) => ({ months: 3 * quarter - 3 }));

/** The likelier spelling comes first. */
export const SPELLINGS: readonly Spelling[] = [
  {
    gives: "day",
    number: (value) => date(Math.floor(value / 1e4), Math.floor(value / 100) % 100, value % 100),
  },
  {
    gives: "month",
    isFull: ({ numbers, distinct }) => !numbers || distinct >= 12,
    number: (value) => date(Math.floor(value / 100), value % 100),
    text: yearAndMonth,
  },
  { gives: "quarter", text: yearAndQuarter },
  {
    gives: "year",
    isFull: ({ numbers }) => (numbers?.max ?? 0) >= FIRST_LAST_YEAR && YEAR_STEPS.includes(numbers?.step?.size ?? 1),
    number: (value) => date(value),
  },
  { gives: "complete", isFractional: true, isFull: ({ distinct }) => distinct >= 12, number: decimalYear },
  { after: "year", gives: "month", text: (text) => monthOfYear(monthNamed(text)) },
  {
    after: "year",
    gives: "month",
    isFull: (index) => index.distinct === 12 && isEven(index),
    isLikely: (index) => index.distinct > 4 && hasNoHole(index),
    number: monthOfYear,
  },
  { after: "year", gives: "quarter", text: (text) => quarterOfYear(Number(/^Q(?:tr)? ?(\d)$/i.exec(text)?.[1])) },
  {
    after: "year",
    gives: "quarter",
    isFull: () => false,
    isLikely: ({ distinct }) => distinct === 4,
    number: quarterOfYear,
  },
  {
    after: "month",
    gives: "day",
    isFull: (index) => index.distinct >= 28 && isEven(index),
    isLikely: (index) => ranges(index, [1, 3], [28, 31]),
    number: counting(1, 31, (day) => ({ days: day - 1 })),
  },
  { after: "day", gives: "complete", text: clock },
  {
    after: "day",
    gives: "hour",
    isFull: (index) => index.distinct === 24 && isEven(index),
    isLikely: (index) => hasNoHole(index) && (ranges(index, [0, 0], [18, 23]) || ranges(index, [5, 11], [15, 23])),
    // An hour that ends at 24 is placed at its end, the next midnight.
    number: counting(0, 24, (hour) => ({ seconds: hour * 3600 })),
  },
  {
    after: "hour",
    gives: "complete",
    isFull: (index) => ranges(index, [0, 0], [30, 59]) && index.distinct * (index.numbers?.step?.size ?? 0) === 60,
    number: counting(0, 59, (minute) => ({ seconds: minute * 60 })),
  },
];

/** A column of dates, or of datetimes that are all at midnight, as the start of a time. */
export function wholeDays(column: UsableColumn): TimePart | undefined {
  const day = dayLength(column.usable);
  if (!column.usable.levels?.values.every((value) => value % day === 0)) return;
  return {
    column,
    spelling: { gives: "day", number: (value) => ({ months: 1970 * 12, seconds: (value / day) * UNIT_SECONDS.day }) },
  };
}

function momentAt({ column: { usable }, spelling }: TimePart, levels: Levels, position: number): Moment | undefined {
  if (usable.numbers) return spelling.number?.(levels.values[position]);
  const cell: Cell = cellAt(usable.column, levels.firstRows[position]);
  return spelling.text?.(String(cell).trim());
}

/** What each of the levels adds, in their order. */
export const momentsOf = (part: TimePart, levels: Levels): (Moment | undefined)[] =>
  Array.from(levels.counts, (_, position) => momentAt(part, levels, position));

/** Whether the column's commonest and outermost values all read in this spelling. */
export function spells(part: TimePart): boolean {
  const { usable } = part.column;
  const { top, numbers, text } = usable;
  const isWritten = (numbers?.decimals !== 0) === (part.spelling.isFractional ?? false);
  const isPlain = numbers ? isWritten && usable.column.kind !== "Bool" && !isTime(usable) : text;
  if (!isPlain || usable.present === 0) return false;
  const lists = numbers ? [numbers.lowest, numbers.highest, top] : [top];
  return lists.every((levels) => levels.counts.every((_, position) => momentAt(part, levels, position)));
}
