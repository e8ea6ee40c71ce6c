// Text that would be numbers or dates but for a few cells, a unit or the type that its source gave it.
import { cellAt } from "../column/cell.js";
import type { StrCol } from "../column/typed-col.js";
import type { ColumnIndex, TextSummary } from "../index/column-index.js";
import type { Runner } from "../pool/runner.js";
import type { SourceInfo } from "../read/raw-table.js";
import { type ParsedColumn, parseColumn } from "../read/text/parse-column.js";
import { rowsIn } from "./ends.js";
import type { Strays } from "./frame.js";
import { MONTH_NAMES } from "./time/calendar.js";
import { unitIn, usualUnit, withoutUnit } from "./units.js";

/** These only screen a shape's first cell, and are looser than the parsers that decide. */
const LIKE_NUMBER = /^[-+]?(?:\d[\d,]*(?:\.\d*)?|\d[\d.]*,\d+|\.\d+)(?:e[-+]?\d+)?$/i;
const MONTH = `(?:${MONTH_NAMES.map((name) => name.slice(0, 3)).join("|")})[a-z]{0,6}`;
const LIKE_DATES = [
  /^\d{4}[-/.]\d\d?[-/.]\d/,
  /^\d\d?[-/.]\d\d?[-/.]\d\d/,
  new RegExp(`^\\d\\d?[- ]${MONTH}[- ,]+\\d\\d`, "i"),
  new RegExp(`^${MONTH} \\d\\d?,? \\d{4}`, "i"),
];
/** One such cell makes the rest codes too: 120 beside 007, or 17 beside 0E0. */
const CODE = /^(?:0\d+|\d+E\d+)$/;

const MARKS = { ".": [".", ","], ",": [",", "."] } as const;

const MOST_STRAY_SHARE = 0.1;
/** A short column may have up to three, if that is no more than a quarter of it. */
const mostStrays = (present: number): number => Math.max(present * MOST_STRAY_SHARE, Math.min(3, present / 4));

/** Several cells like 207a and 136B subdivide a numbering. One or two may be slips. */
const areCodes = (strays: readonly string[]): boolean =>
  strays.some((cell) => CODE.test(cell)) || (strays.length > 2 && strays.every((cell) => /^\d+[a-f]$/i.test(cell)));

interface Guess {
  as: "number" | "date";
  unit?: string;
}

export interface ParsedText extends ParsedColumn, Pick<Strays, "unit" | "isPlain"> {}

function screen({ column, present, top }: ColumnIndex, { patterns, minRow }: TextSummary): Guess | undefined {
  const cell = (row: number): string => String(cellAt(column, row)).trim();
  const cells = patterns.map(({ firstRow }) => cell(firstRow));
  const isNearlyAll = (test: (text: string) => boolean): boolean =>
    rowsIn(patterns.filter((_, at) => test(cells[at]))) >= present - mostStrays(present);
  const isNumber = (text: string): boolean => LIKE_NUMBER.test(text);
  if (isNearlyAll((text) => LIKE_DATES.some((date) => date.test(text)))) return { as: "date" };
  if (isNearlyAll(isNumber))
    return [cell(minRow), ...cells].some((text) => CODE.test(text)) ? undefined : { as: "number" };
  // Beside 12%, a bare 0.12 is in another unit.
  if (cells.some(isNumber) || !isNearlyAll((text) => unitIn(text) !== undefined)) return undefined;
  const unit = usualUnit(Array.from(top.firstRows, cell));
  return unit ? { as: "number", unit } : undefined;
}

/**
 * Parses text whose placeholder words are masked, if nearly all of it parses. `hadOtherCells` says that something was
 * masked. Where nothing at all was in a reader's way, the user chose text, as for postal codes, and it stays text.
 */
export async function parseNearlyAll(
  index: ColumnIndex,
  hadOtherCells: boolean,
  { read, format }: SourceInfo,
  runner: Runner,
): Promise<ParsedText | undefined> {
  const { text, present } = index;
  const guess = text && screen(index, text);
  if (!guess) return undefined;
  const { as, unit } = guess;
  const written = index.column as StrCol;
  const hasObstacle = hadOtherCells || unit !== undefined || (as === "date" && text.patterns.length > 1);
  const mayBePlain = as === "number" && format !== "csv" && format !== "xlsx";
  if (as === "number" && !hasObstacle && !mayBePlain && text.patterns.length === 1) return undefined;
  const column = unit ? await withoutUnit(written, unit, runner) : written;
  // A comma is a decimal mark only where a point will not do: "2,4" among whole numbers is a slip. Amounts with a unit
  // had no say in the file's mark.
  const marks = as === "date" || (read.decimal && !unit) ? [read.decimal] : MARKS[read.decimal ?? "."];
  for (const decimal of marks) {
    const outcome = await parseColumn(column, as, { ...read, decimal }, runner);
    const { failedCount, failedRows } = outcome;
    if (failedCount > mostStrays(present)) continue;
    const hasCodes = as === "number" && areCodes(failedRows.map((row) => String(cellAt(column, row)).trim()));
    const isPlain = failedCount === 0 && !hasObstacle;
    return hasCodes || (isPlain && !mayBePlain) ? undefined : { ...outcome, unit, isPlain };
  }
  return undefined;
}
