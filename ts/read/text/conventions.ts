// The choices that no single block can make: the decimal mark, the order of year, month and day, and zones.
import type { NumberCol } from "../../column/typed-col.js";
import { TabsightError } from "../../errors/tabsight-error.js";
import { withoutUndefined } from "../../errors/without-undefined.js";
import type { ReaderNotes } from "../raw-table.js";
import type { ReadOptions } from "../read-options.js";
import { allowedReadings, declaredType } from "./column-plan.js";
import type { DraftColumn, DraftTable } from "./draft-table.js";
import { joinedColumn } from "./joined-column.js";
import {
  DATES,
  firstReading,
  hasTraits,
  hasUnprovenSigns,
  isUnsettled,
  Reading,
  Trait,
  WITH_COMMA,
  WITH_POINT,
  YEAR_LAST,
} from "./readings.js";
import { yearPlace } from "./year-place.js";

/** Where commas also separate fields, a few values like "2,4" are lists or slips, and not decimals. */
const LEAST_QUOTED_COMMA_SHARE = 1 / 3;

type Conventions = Pick<ReadOptions, "decimal" | "dayFirst" | "yearFirst">;

const readWith = (table: DraftTable, readings: number): DraftColumn[] =>
  table.columns.filter(({ plan }) => firstReading(plan.readings) & readings);

const proving = (table: DraftTable, readings: number): DraftColumn[] =>
  readWith(table, readings).filter(({ parts }) => hasTraits(parts, Trait.Proven));

const markedIn = (columns: DraftColumn[]): number =>
  columns.flatMap(({ parts }) => parts).reduce((sum, part) => sum + (part?.marked ?? 0), 0);

/** `undefined` where no value shows it. */
function decimalMark(table: DraftTable, delimiter?: string): ReadOptions["decimal"] {
  const withPoint = markedIn(proving(table, WITH_POINT));
  const commaColumns = proving(table, WITH_COMMA);
  if (delimiter === ",") {
    const least = table.rowCount * LEAST_QUOTED_COMMA_SHARE;
    return withPoint === 0 && commaColumns.some((column) => markedIn([column]) >= least) ? "," : ".";
  }
  if (withPoint + commaColumns.length > 0) return markedIn(commaColumns) > withPoint ? "," : ".";
  // Outside the lands of the semicolon, 1.234 is a fraction. 1,234 stays in doubt everywhere.
  const doubtful = readWith(table, WITH_POINT).filter(({ parts }) => isUnsettled(parts));
  const areFractions = doubtful.length > 0 && doubtful.every(({ parts }) => hasTraits(parts, Trait.Fractional));
  return delimiter !== ";" && areFractions ? "." : undefined;
}

/** The order that every column which proves one agrees on. */
function provenOrder(table: DraftTable): boolean | undefined {
  const [hasDayFirst, hasMonthFirst] = [Reading.DayFirst, Reading.MonthFirst].map(
    (reading) => proving(table, reading).length > 0,
  );
  return hasDayFirst === hasMonthFirst ? undefined : hasDayFirst;
}

/** The options that give every column its order again. */
function dateOrder(table: DraftTable): Conventions {
  const { dayFirst = provenOrder(table), yearFirst } = table.read;
  if (yearFirst !== undefined || readWith(table, Reading.ShortYearFirst).length === 0) return { dayFirst, yearFirst };
  // Either option would turn one of two columns that differ, so those are left to be weighed again.
  const areAlike = readWith(table, YEAR_LAST).every(({ parts }) => hasTraits(parts, Trait.YearLast));
  return areAlike ? { dayFirst, yearFirst: true } : {};
}

/** Makes no guess: the columns stay text, or are refused if their type was declared. */
function leaveAsText(table: DraftTable, columns: DraftColumn[], doubt: string, option: string): string[] | undefined {
  for (const column of columns) {
    if (column.plan.isDeclared) {
      const message = `In column ${JSON.stringify(column.name)}, ${doubt}. Settle it with \`${option}\`.`;
      throw new TabsightError("MALFORMED_FILE", message, { option });
    }
    table.restrict(column, Reading.Text);
  }
  return columns.length > 0 ? columns.map(({ name }) => name) : undefined;
}

/** Whether cells that parse as numbers may as well be codes, going by the rest of their column. */
function mayBeCodes(column: DraftColumn): boolean {
  const { parts, plan } = column;
  if (plan.isDeclared) return false;
  return hasUnprovenSigns(parts) || (hasTraits(parts, Trait.CodeWithE) && markedIn([column]) === 0);
}

/** Settles which end of 24-01-31 is the year, and gives the columns where nothing shows it. */
function placeYears(table: DraftTable): DraftColumn[] {
  const lengths = table.blocks.map(({ rowCount }) => rowCount);
  const doubtful: DraftColumn[] = [];
  for (const column of readWith(table, YEAR_LAST | Reading.ShortYearFirst)) {
    const { parts, plan } = column;
    if (hasTraits(parts, Trait.YearLast)) continue;
    const reading = firstReading(plan.readings);
    const place = yearPlace(joinedColumn(parts, lengths, plan) as NumberCol, reading, table.read);
    if (place === "first") table.restrict(column, Reading.ShortYearFirst);
    else if (place === "unknown") doubtful.push(column);
    else table.restrict(column, ~Reading.ShortYearFirst);
  }
  return doubtful;
}

/** Brings every column to its final reading. */
export async function settleConventions(
  table: DraftTable,
  delimiter?: string,
): Promise<{ conventions: Conventions; notes: ReaderNotes }> {
  const { read } = table;
  await table.agree();
  // JSON, which has no delimiter, says itself what is a number.
  for (const column of delimiter ? table.columns.filter(mayBeCodes) : []) table.restrict(column, Reading.Text);
  const decimal = read.decimal ?? decimalMark(table, delimiter);
  for (const column of readWith(table, WITH_POINT | WITH_COMMA)) table.restrict(column, allowedReadings({ decimal }));

  const inDoubt = (readings: number, choice: unknown): DraftColumn[] =>
    choice === undefined ? readWith(table, readings).filter(({ parts }) => isUnsettled(parts)) : [];
  const markDoubt = "no value shows whether the point or the comma is the decimal mark";
  const ambiguousNumbers = leaveAsText(table, inDoubt(WITH_POINT, decimal), markDoubt, "read.decimal");
  const yearDoubt = "nothing shows whether the year comes first or last";
  const withoutYear = leaveAsText(table, placeYears(table), yearDoubt, "read.yearFirst");
  await table.agree();
  const orderDoubt = "no value shows whether the day or the month comes first";
  const withoutOrder = leaveAsText(table, inDoubt(YEAR_LAST, read.dayFirst), orderDoubt, "read.dayFirst");
  const ambiguousDates = withoutYear?.concat(withoutOrder ?? []) ?? withoutOrder;
  const partlyZoned = readWith(table, DATES).filter(({ parts }) => hasTraits(parts, Trait.Zoned | Trait.Unzoned));
  leaveAsText(table, partlyZoned, "some times have a zone and some have none", "read.types");

  for (const column of readWith(table, DATES)) {
    if (declaredType(read, column.name) !== "datetime") continue;
    column.plan = { ...column.plan, scale: Math.max(1, column.plan.scale) };
  }
  await table.agree();
  return {
    conventions: { decimal, ...dateOrder(table) },
    notes: withoutUndefined({ ambiguousDates, ambiguousNumbers }),
  };
}
