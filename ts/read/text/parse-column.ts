import { chunkLength, type TextChunk } from "../../column/chunk.js";
import type { NumberCol, StrCol } from "../../column/typed-col.js";
import { defineKernel } from "../../pool/kernel.js";
import type { Runner } from "../../pool/runner.js";
import type { ReadOptions } from "../read-options.js";
import { declaredMissing } from "./column-plan.js";
import { joinedColumn } from "./joined-column.js";
import {
  hasTraits,
  hasUnprovenSigns,
  isUnsettled,
  OPEN_PLAN,
  type Part,
  type Plan,
  type Plans,
  packPlans,
  Reading,
  Trait,
} from "./readings.js";
import { type YearPlace, yearPlace } from "./year-place.js";

export interface ParsedColumn {
  /** Missing where the text was missing, blank, masked or a usual spelling of "missing", and where it failed. */
  parsed: NumberCol;
  failedCount: number;
  /** The first few hundred, ascending. */
  failedRows: number[];
}

interface Attempt extends ParsedColumn {
  parts: Part[];
}

type Attempter = (reading: number) => Promise<Attempt>;

const MOST_FAILED_ROWS = 500;

const parseChunk = defineKernel<
  { chunk: TextChunk; plans: Plans; mostFailedRows: number },
  { part: Part; failedCount: number; failedRows: Uint32Array }
>("parse_chunk");

async function attempt(column: StrCol, plan: Plan, runner: Runner): Promise<Attempt> {
  const plans = packPlans([], plan);
  const results = await Promise.all(
    column.chunks.map((chunk) => runner.run(parseChunk, { chunk, plans, mostFailedRows: MOST_FAILED_ROWS })),
  );
  const parts = results.map(({ part }) => part);
  if (plan.takesDoubtfulSigns && hasUnprovenSigns(parts)) {
    return attempt(column, { ...plan, takesDoubtfulSigns: false }, runner);
  }
  const scale = parts.reduce((most, part) => Math.max(most, part.scale), plan.scale);
  if (parts.some((part) => part.scale < scale)) return attempt(column, { ...plan, scale }, runner);
  return {
    parts,
    parsed: joinedColumn(parts, column.chunks.map(chunkLength), { ...plan, scale }) as NumberCol,
    failedCount: results.reduce((sum, { failedCount }) => sum + failedCount, 0),
    failedRows: results
      .flatMap(({ failedRows }, chunk) => Array.from(failedRows, (row) => column.starts[chunk] + row))
      .slice(0, MOST_FAILED_ROWS),
  };
}

const better = (first: Attempt, second: Attempt): Attempt => (second.failedCount < first.failedCount ? second : first);

async function asNumbers(read: Attempter, { decimal }: ReadOptions): Promise<Attempt> {
  const withMark = async (float: number, exact: number): Promise<Attempt> => {
    const floats = await read(float);
    if (!hasTraits(floats.parts, Trait.Huge)) return floats;
    return better(better(floats, await read(Reading.Integer)), await read(exact));
  };
  if (decimal === ",") return withMark(Reading.Comma, Reading.ExactComma);
  const withPoint = await withMark(Reading.Point, Reading.ExactPoint);
  if (decimal === "." || withPoint.failedCount === 0) return withPoint;
  return better(withPoint, await withMark(Reading.Comma, Reading.ExactComma));
}

async function yearPlaceBy(read: Attempter, options: ReadOptions): Promise<YearPlace> {
  const plain = await read(Reading.YearFirst);
  const byYear = plain.failedCount > 0 ? await read(Reading.ShortYearFirst) : plain;
  if (byYear.failedCount === plain.failedCount) return "last";
  const [byDay, byMonth] = await Promise.all([read(Reading.DayFirst), read(Reading.MonthFirst)]);
  const rivalFailures = better(byDay, byMonth).failedCount;
  if (rivalFailures < byYear.failedCount) return "last";
  return rivalFailures > byYear.failedCount
    ? yearPlace(byYear.parsed, Reading.ShortYearFirst, options)
    : yearPlace(byDay.parsed, Reading.DayFirst, options);
}

async function asDates(read: Attempter, options: ReadOptions): Promise<Attempt> {
  const { dayFirst } = options;
  const place = await yearPlaceBy(read, options);
  if (place !== "last") return read(place === "first" ? Reading.ShortYearFirst : Reading.YearFirst);
  if (dayFirst !== undefined) return read(dayFirst ? Reading.DayFirst : Reading.MonthFirst);
  const plain = await read(Reading.YearFirst);
  if (plain.failedCount === 0) return plain;
  const [byDay, byMonth] = await Promise.all([read(Reading.DayFirst), read(Reading.MonthFirst)]);
  const best = better(byDay, byMonth);
  const isTied = byDay.failedCount === byMonth.failedCount && hasTraits(best.parts, Trait.Ambiguous);
  return isTied || isUnsettled(best.parts) ? plain : best;
}

/** Runs each reading once. */
function attempter(column: StrCol, read: ReadOptions, runner: Runner): Attempter {
  const missing = [...(column.masked ?? []), ...(declaredMissing(read) ?? []).map(String)];
  const attempts = new Map<number, Promise<Attempt>>();
  return (readings) => {
    const plan = { ...OPEN_PLAN, readings, missing, mixesDates: true };
    if (!attempts.has(readings)) attempts.set(readings, attempt(column, plan, runner));
    return attempts.get(readings) as Promise<Attempt>;
  };
}

export const yearPlaceInText = (column: StrCol, read: ReadOptions, runner: Runner): Promise<YearPlace> =>
  yearPlaceBy(attempter(column, read, runner), read);

/** The column as dates or times, if every cell starts with its year, and all or none have a zone. */
export async function asYearFirstDates(column: StrCol, runner: Runner): Promise<NumberCol | undefined> {
  const plan = { ...OPEN_PLAN, readings: Reading.YearFirst, takesUsualMissing: false };
  const { parsed, parts, failedCount } = await attempt(column, plan, runner);
  return failedCount === 0 && !hasTraits(parts, Trait.Zoned | Trait.Unzoned) ? parsed : undefined;
}

/**
 * Parses a text column with the readers' own parsers, for a column that a few cells kept from being typed. Codes such
 * as 007 fail as numbers, and so do dates such as 03/04/2024 where neither `read` nor the column settles their order.
 */
export async function parseColumn(
  column: StrCol,
  as: "number" | "date" | "boolean",
  read: ReadOptions,
  runner: Runner,
): Promise<ParsedColumn> {
  const reader = attempter(column, read, runner);
  const outcome = as === "boolean" ? reader(Reading.Boolean) : (as === "date" ? asDates : asNumbers)(reader, read);
  const { parsed, failedCount, failedRows } = await outcome;
  return { parsed, failedCount, failedRows };
}
