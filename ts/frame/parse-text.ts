// Text that would be numbers or dates but for a few cells.
import { cellAt } from "../column/cell.js";
import type { StrCol } from "../column/typed-col.js";
import type { ColumnIndex, TextSummary } from "../index/column-index.js";
import type { Runner } from "../pool/runner.js";
import type { ReadOptions } from "../read/read-options.js";
import { type ParsedColumn, parseColumn } from "../read/text/parse-column.js";
import { rowsIn } from "./ends.js";

/** These only screen a shape's first cell, and are looser than the parsers that decide. */
const LIKE_NUMBER = /^[-+]?(?:\d[\d,]*(?:\.\d*)?|\d[\d.]*,\d+|\.\d+)(?:e[-+]?\d+)?$/i;
const LIKE_DATE =
  /^(?:\d{4}[-/.]\d\d?[-/.]\d|\d\d?[-/.]\d\d?[-/.]\d\d|\d\d?[- ][a-z]{3,9}[- ,]+\d\d|[a-z]{3,9} \d\d?,? \d{4})/i;
/** One such cell makes the rest codes too: 120 beside 007, or 17 beside 0E0. */
const CODE = /^(?:0\d+|\d+E\d+)$/;

const MOST_STRAY_SHARE = 0.1;
/** A short column may have up to three, if that is no more than a quarter of it. */
const mostStrays = (present: number): number => Math.max(present * MOST_STRAY_SHARE, Math.min(3, present / 4));

function screen({ column, present }: ColumnIndex, { patterns, minRow }: TextSummary): "number" | "date" | undefined {
  const cell = (row: number): string => String(cellAt(column, row)).trim();
  const isNearlyAll = (like: RegExp): boolean =>
    rowsIn(patterns.filter(({ firstRow }) => like.test(cell(firstRow)))) >= present - mostStrays(present);
  if (isNearlyAll(LIKE_DATE)) return "date";
  const hasCodes = [minRow, ...patterns.map(({ firstRow }) => firstRow)].some((row) => CODE.test(cell(row)));
  return !hasCodes && isNearlyAll(LIKE_NUMBER) ? "number" : undefined;
}

/**
 * Parses text whose placeholder words are masked, if nearly all of it parses. Where nothing at all is in the way, the
 * source or the user chose text, as for postal codes, and it stays text.
 */
export async function parseNearlyAll(
  index: ColumnIndex,
  read: ReadOptions,
  runner: Runner,
): Promise<ParsedColumn | undefined> {
  const { text, present } = index;
  const as = text && screen(index, text);
  if (!as) return undefined;
  const column = index.column as StrCol;
  const hasWords = column.masked !== undefined;
  if (as === "number" && !hasWords && text.patterns.length === 1) return undefined;
  // A comma is a decimal mark only where a point will not do: "2,4" among whole numbers is a slip.
  for (const decimal of read.decimal || as === "date" ? [read.decimal] : ([".", ","] as const)) {
    const outcome = await parseColumn(column, as, { ...read, decimal }, runner);
    const { failedCount, failedRows } = outcome;
    if (failedCount > mostStrays(present)) continue;
    const hasCodes = as === "number" && failedRows.some((row) => CODE.test(String(cellAt(column, row)).trim()));
    const hasObstacle = failedCount > 0 || hasWords || (as === "date" && text.patterns.length > 1);
    return hasObstacle && !hasCodes ? outcome : undefined;
  }
  return undefined;
}
