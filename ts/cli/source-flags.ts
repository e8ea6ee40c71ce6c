// The flags of every command that reads a table.
import type { ColumnType } from "../column/typed-col.js";
import { isRecord } from "../errors/option-rules.js";
import { withoutUndefined } from "../errors/without-undefined.js";
import type { MissingSpellings, ReadOptions } from "../read/read-options.js";
import type { SourceOptions } from "../table/source-options.js";
import { type Flags, type GivenFlags, usageError } from "./command.js";
import { readJsonFlag } from "./json-file.js";
import { progressBar } from "./terminal/progress-bar.js";

export const SOURCE_FLAGS: Flags = {
  delimiter: { value: "CHAR", option: "read.delimiter", help: "the field separator; `tab` for a tab" },
  quote: { value: "CHAR", option: "read.quote", help: "what encloses a field; empty for nothing" },
  "skip-spaces": { option: "read.skipSpaces", help: "spaces after a separator are not part of the field" },
  "no-skip-spaces": { help: "they are" },
  "skip-rows": { value: "N", option: "read.skipRows", help: "lines above the header" },
  header: { option: "read.header", help: "the first row holds the names" },
  "no-header": { help: "the first row is data" },
  encoding: { value: "NAME", option: "read.encoding", help: "such as windows-1252; UTF-8 by default" },
  decimal: { value: "MARK", option: "read.decimal", help: "`.` or `,`" },
  "day-first": { option: "read.dayFirst", help: "03/04/2024 is 3 April" },
  "month-first": { help: "03/04/2024 is 4 March" },
  "year-first": { option: "read.yearFirst", help: "24-01-31 is in 2024" },
  "year-last": { help: "24-01-31 is in 2031" },
  sheet: { value: "SHEET", option: "read.sheet", help: "a workbook's sheet" },
  missing: { value: "[COLUMN=]TEXT", option: "read.missing", help: "a spelling of missing; repeat it for more" },
  type: { value: "COLUMN=TYPE", option: "read.types", help: "read a column as integer, float, string, date…" },
  "read-like": { value: "REPORT", help: "read as the file of this JSON report was read" },
  "max-bytes": { value: "N", option: "limits.maxBytes", help: "refuse more bytes than this" },
  "max-rows": { value: "N", option: "limits.maxRows", help: "refuse more rows than this" },
  "max-columns": { value: "N", option: "limits.maxColumns", help: "refuse more columns than this" },
  workers: { value: "N", option: "workers", help: "threads to use; 0 for none" },
};

/** `TEXT` for every column or `COLUMN=TEXT` for one, repeated. */
export function missingSpellings(given: GivenFlags, flag: string): MissingSpellings | undefined {
  const texts = given.list(flag);
  if (!texts?.some((text) => text.includes("="))) return texts;
  const byColumn = new Map<string, string[]>();
  for (const text of texts) {
    const at = text.lastIndexOf("=");
    if (at < 0)
      throw usageError(
        `Give every --${flag} as COLUMN=TEXT, or none of them: ${JSON.stringify(text)} names no column.`,
      );
    byColumn.set(text.slice(0, at), [...(byColumn.get(text.slice(0, at)) ?? []), text.slice(at + 1)]);
  }
  return Object.fromEntries(byColumn);
}

function storedRead(given: GivenFlags): ReadOptions {
  const path = given.text("read-like");
  if (path === undefined) return {};
  const read = (readJsonFlag(given, "read-like") as { source?: { read?: unknown } } | null)?.source?.read;
  if (isRecord(read)) return read;
  throw usageError(`${path} is not a report. Make one with --format json.`);
}

export function sourceOptions(given: GivenFlags): SourceOptions {
  const delimiter = given.text("delimiter");
  const stored = storedRead(given);
  const types = given.pairs<ColumnType>("type");
  const read: ReadOptions = {
    delimiter: delimiter === "tab" || delimiter === "\\t" ? "\t" : delimiter,
    quote: given.text("quote"),
    skipSpaces: given.toggle("skip-spaces"),
    skipRows: given.number("skip-rows"),
    header: given.toggle("header"),
    encoding: given.text("encoding"),
    decimal: given.text("decimal"),
    dayFirst: given.toggle("day-first", "month-first"),
    yearFirst: given.toggle("year-first", "year-last"),
    sheet: given.text("sheet"),
    missing: missingSpellings(given, "missing"),
    types: types && { ...stored.types, ...types },
  };
  return {
    read: { ...stored, ...withoutUndefined(read) },
    limits: {
      maxBytes: given.number("max-bytes"),
      maxRows: given.number("max-rows"),
      maxColumns: given.number("max-columns"),
    },
    workers: given.number("workers"),
    onProgress: progressBar(),
  };
}
