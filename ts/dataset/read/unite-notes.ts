import { columnType, type TypedCol } from "../../column/typed-col.js";
import type { ReaderNotes, SourceInfo } from "../../read/raw-table.js";
import type { ReadOptions } from "../../read/read-options.js";
import { layoutOptions } from "../layout-options.js";
import type { FileTable } from "./read-file.js";

const MOST_EXAMPLES = 5;

/** The choices on which no two files differ, and for text files the united types. */
export function unitedSource(
  tables: FileTable[],
  columns: { name: string; typed: TypedCol }[],
  given: ReadOptions,
): SourceInfo {
  const choices = new Map<string, unknown>();
  for (const { source } of tables) {
    for (const [option, value] of Object.entries(layoutOptions({ ...source.read, missing: undefined }))) {
      choices.set(option, !choices.has(option) || choices.get(option) === value ? value : undefined);
    }
  }
  const isText = tables.every(({ source }) => source.format === "csv");
  const typed = columns.filter(({ typed }) => typed.kind !== "Null");
  const types = isText ? Object.fromEntries(typed.map(({ name, typed }) => [name, columnType(typed)])) : given.types;
  const read = { ...layoutOptions(Object.fromEntries(choices)), ...(given.missing && { missing: given.missing }) };
  const skipped = (why: "aboveHeader" | "blank"): number =>
    tables.reduce((sum, { source }) => sum + (source.skippedRows?.[why] ?? 0), 0);
  const skippedRows = { aboveHeader: skipped("aboveHeader"), blank: skipped("blank") };
  return {
    format: "dataset",
    read: { ...read, ...(types && { types }) },
    ...(skippedRows.aboveHeader + skippedRows.blank > 0 && { skippedRows }),
  };
}

/** Rows are counted through the whole dataset. A line is still that of the row's own file. */
export function unitedNotes(tables: FileTable[]): ReaderNotes {
  const inAny = (names: (notes: ReaderNotes) => string[] | undefined): string[] => [
    ...new Set(tables.flatMap(({ notes }) => names(notes) ?? [])),
  ];
  let start = 0;
  const faults = tables.flatMap(({ notes, rowCount }) => {
    start += rowCount;
    return notes.malformedRows ? [{ ...notes.malformedRows, first: start - rowCount }] : [];
  });
  const malformedRows = faults[0] && {
    expectedFields: faults[0].expectedFields,
    short: faults.reduce((sum, { short }) => sum + short, 0),
    long: faults.reduce((sum, { long }) => sum + long, 0),
    rows: Uint32Array.from(faults.flatMap(({ rows, first }) => Array.from(rows, (row) => first + row))),
    examples: faults
      .flatMap(({ examples, first }) => examples.map((example) => ({ ...example, row: first + example.row })))
      .slice(0, MOST_EXAMPLES),
  };
  return {
    malformedRows,
    ambiguousDates: inAny(({ ambiguousDates }) => ambiguousDates),
    ambiguousNumbers: inAny(({ ambiguousNumbers }) => ambiguousNumbers),
  };
}
