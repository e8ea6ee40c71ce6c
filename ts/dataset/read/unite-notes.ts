import { columnType, type TypedCol } from "../../column/typed-col.js";
import { sumOf } from "../../detect/stats/sum-of.js";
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
    sumOf(tables.map(({ source }) => source.skippedRows?.[why] ?? 0));
  const skippedRows = { aboveHeader: skipped("aboveHeader"), blank: skipped("blank") };
  const errorCells = sumOf(tables.map(({ source }) => source.errorCells ?? 0));
  return {
    format: "dataset",
    read: { ...read, ...(types && { types }) },
    ...(skippedRows.aboveHeader + skippedRows.blank > 0 && { skippedRows }),
    ...(errorCells > 0 && { errorCells }),
  };
}

/** Rows are counted through the whole dataset. A line is still that of the row's own file. */
export function unitedNotes(tables: FileTable[], starts: readonly number[]): ReaderNotes {
  const inAny = (names: (notes: ReaderNotes) => string[] | undefined): string[] => [
    ...new Set(tables.flatMap(({ notes }) => names(notes) ?? [])),
  ];
  const faults = tables.flatMap(({ notes }, file) =>
    notes.malformedRows ? [{ ...notes.malformedRows, first: starts[file] }] : [],
  );
  const malformedRows = faults[0] && {
    expectedFields: faults[0].expectedFields,
    short: sumOf(faults.map(({ short }) => short)),
    long: sumOf(faults.map(({ long }) => long)),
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
