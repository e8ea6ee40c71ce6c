import { startsOf } from "../../column/chunked.js";
import { type ColumnType, columnType, nullCol, rowCountOf, sliceCol, type TypedCol } from "../../column/typed-col.js";
import { columnPosition } from "../../errors/unknown-name.js";
import { assertWithin } from "../../read/limits.js";
import type { ArrowColumn, RawTable, ReadRequest, SourceFormat } from "../../read/raw-table.js";
import { assertColumnsExist } from "../../read/text/column-plan.js";
import type { FileNotes } from "../file-notes.js";
import { columnProblems } from "../unite-schemas.js";
import { type DatasetPlan, FileReader } from "./file-reader.js";
import { partitionColumn } from "./partition-column.js";
import type { FileTable } from "./read-file.js";
import { settledOptions } from "./settled-options.js";
import { uniteAsText, uniteColumn, variantOf } from "./unite-column.js";
import { unitedNotes, unitedSource } from "./unite-notes.js";

export async function readDataset(plan: DatasetPlan, given: ReadRequest): Promise<RawTable> {
  const request = { ...given, read: { ...plan.read, ...given.read }, onFraction() {} };
  const { read, limits, runner } = request;
  const reader = new FileReader(plan, request);
  const tables = await reader.readAll(given.onFraction);
  const settled = await settledOptions(tables, reader, request);
  await Promise.all(
    settled.map(async (changes, at) => {
      if (Object.keys(changes).length > 0) tables[at] = await reader.readAgain(tables[at], changes);
    }),
  );

  const names = namesOf(tables, plan, request);
  const starts = startsOf(tables.map(({ rowCount }) => rowCount));
  const rowCount = starts[tables.length];
  assertWithin(limits, "maxColumns", names.length);
  // Files with different columns make a table much larger than all of them together.
  assertWithin(limits, "maxBytes", rowCount * names.length);

  const fileNames = plan.files.map(({ name }) => name);
  const fileStarts = startsOf(tables.flatMap(({ fileRows }) => fileRows));
  const firstFiles = startsOf(tables.map(({ fileRows }) => fileRows.length));
  const tableOfFile = tables.flatMap(({ fileRows }, at) => fileRows.map(() => at));
  const byFile = <Each>(byTable: Each[]): Each[] => tableOfFile.map((at) => byTable[at]);

  /** The column in each table, from its files or else from their folders. */
  async function partsOf(name: string): Promise<(TypedCol | undefined)[]> {
    const own = tables.map(({ columns }) => columns.get(name)?.typed);
    const partition = plan.partitions.find((other) => other.name === name);
    if (!partition) return own;
    const whole = await partitionColumn(partition, fileStarts, request);
    const fromFolders = (at: number): TypedCol | undefined =>
      partition.texts[firstFiles[at]] === undefined ? undefined : sliceCol(whole, starts[at], starts[at + 1]);
    return own.map((part, at) => part ?? fromFolders(at));
  }
  // A file with no rows has no say in the type, unless every file is empty.
  const hasSay = (part: TypedCol): boolean => rowCountOf(part) > 0 || rowCount === 0;
  const filled = (parts: (TypedCol | undefined)[]): TypedCol[] =>
    parts.map((part, at) => (part && hasSay(part) ? part : nullCol(tables[at].rowCount)));
  const drafts = await Promise.all(
    names.map(async (name) => {
      const parts = await partsOf(name);
      const typed = await uniteColumn(filled(parts), runner);
      const types = byFile(parts.map((part) => part && columnType(part)));
      const variants = typed ? undefined : byFile(parts.map((part) => part && variantOf(part)));
      return { name, parts, typed, problems: columnProblems(name, fileNames, types, variants) };
    }),
  );

  const conflicts = drafts.filter(({ typed }) => !typed).map(({ name }) => name);
  const asWritten = await Promise.all(
    tables.map((table, at) =>
      withTextOf(conflicts, table, (types) => reader.readAgain(table, { ...settled[at], types })),
    ),
  );
  const columns = await Promise.all(
    drafts.map(async ({ name, parts, typed }) => {
      if (typed) return { name, typed, ...sameArrow(tables, name) };
      const texts = parts.map((part, at) => asWritten[at].columns.get(name)?.typed ?? part);
      return { name, typed: await uniteAsText(filled(texts), runner) };
    }),
  );
  const datasetProblems = [...plan.leftOut, ...drafts.flatMap(({ problems }) => problems)];
  const files = byFile(tables).map(({ source: { format }, lineMap }, file) => ({
    name: fileNames[file],
    format,
    lineMap,
  }));
  const notes: FileNotes = { ...unitedNotes(tables, starts), datasetProblems, files, fileStarts };
  return { rowCount, columns, source: unitedSource(tables, columns, read), notes, requestedRead: read };
}

/** The united table's columns. A name in the options that no file has is an error. */
function namesOf(tables: FileTable[], { partitions, wanted, shape }: DatasetPlan, { read }: ReadRequest): string[] {
  const inFiles = tables.flatMap(({ columns }) => [...columns.keys()]);
  const found = [...new Set([...inFiles, ...partitions.map(({ name }) => name)])];
  for (const name of wanted ?? []) columnPosition(name, found, "columns");
  assertColumnsExist(read, [...found, ...shape.schemas.flatMap(({ columns }) => columns.map(({ name }) => name))]);
  return wanted ?? found;
}

const TIMES: ColumnType[] = ["date", "datetime"];
const PARSED_FROM_TEXT: Partial<Record<SourceFormat, ColumnType[]>> = {
  csv: ["integer", "float", "decimal", "boolean", ...TIMES],
  json: TIMES,
  ndjson: TIMES,
};

/** A text file's own spelling of columns that must become text after all: its 1.50 is not to turn into 1.5. */
function withTextOf(
  names: string[],
  table: FileTable,
  readAs: (types: Record<string, ColumnType>) => Promise<FileTable>,
): FileTable | Promise<FileTable> {
  const parsedTypes = PARSED_FROM_TEXT[table.source.format] ?? [];
  const parsed = names.filter((name) => parsedTypes.includes(columnType(table.columns.get(name)?.typed ?? nullCol(0))));
  return parsed.length > 0 ? readAs(Object.fromEntries(parsed.map((name) => [name, "string"]))) : table;
}

/** The files' own Arrow columns end to end, where all have the column in one type, so that it can be written back so. */
function sameArrow(tables: FileTable[], name: string): { arrow?: ArrowColumn } {
  const parts = tables.flatMap(({ columns }) => columns.get(name)?.arrow ?? []);
  const types = new Set(parts.map(({ field }) => `${field.type} ${Object(field.type).bitWidth}`));
  if (parts.length < tables.length || types.size > 1) return {};
  const { field } = parts.find((part) => part.field.nullable) ?? parts[0];
  return { arrow: { field, chunks: parts.flatMap(({ chunks }) => chunks) } };
}
