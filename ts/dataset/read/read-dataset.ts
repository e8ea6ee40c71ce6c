import { type ColumnType, columnType, nullCol, rowCountOf, type TypedCol } from "../../column/typed-col.js";
import { sumOf } from "../../detect/stats/sum-of.js";
import { columnPosition } from "../../errors/unknown-name.js";
import { byteWeight } from "../../pool/blocks.js";
import type { DatasetProblem } from "../../read/dataset-problem.js";
import { assertWithin } from "../../read/limits.js";
import type { ArrowColumn, RawTable, ReadRequest, SourceFormat } from "../../read/raw-table.js";
import type { ReadOptions } from "../../read/read-options.js";
import { assertColumnsExist } from "../../read/text/column-plan.js";
import type { StoredShape } from "../dataset-shape.js";
import type { FileNotes } from "../file-notes.js";
import { inTurns } from "../in-turns.js";
import { layoutOptions } from "../layout-options.js";
import type { ListedFile } from "../list/listed-file.js";
import type { Partition } from "../partitions.js";
import { columnProblems } from "../unite-schemas.js";
import { FILES_AT_ONCE } from "./parquet-or-whole.js";
import { partitionColumn } from "./partition-column.js";
import { type FileTable, type ReadAgain, readFile } from "./read-file.js";
import { settledOptions } from "./settled-options.js";
import { uniteAsText, uniteColumn, variantOf } from "./unite-column.js";
import { unitedNotes, unitedSource } from "./unite-notes.js";

/** What opening a dataset settled. */
export interface DatasetPlan {
  shape: StoredShape;
  files: ListedFile[];
  partitions: Partition[];
  leftOut: DatasetProblem[];
  wanted?: string[];
  read: ReadOptions;
}

/** Large files are read a few at a time, since each keeps every worker busy and holds its bytes meanwhile. */
const BYTES_AT_ONCE = 2 ** 28;

export async function readDataset(plan: DatasetPlan, given: ReadRequest): Promise<RawTable> {
  const request = { ...given, read: { ...plan.read, ...given.read }, onFraction() {} };
  const { read, runner } = request;
  const readAgain = fileReader(plan, request);
  let doneCount = 0;
  const readFirst = (file: number): Promise<FileTable> =>
    readAgain(file, {}).finally(() => given.onFraction(++doneCount / plan.files.length));
  const tables = await Promise.all(plan.files.map((_, file) => readFirst(file)));
  const settled = await settledOptions(tables, readAgain, request);
  await Promise.all(
    settled.map(async (changes, file) => {
      if (Object.keys(changes).length > 0) tables[file] = await readAgain(file, changes);
    }),
  );

  const found = new Set([
    ...tables.flatMap(({ columns }) => [...columns.keys()]),
    ...plan.partitions.map(({ name }) => name),
  ]);
  for (const name of plan.wanted ?? []) columnPosition(name, [...found], "columns");
  const names = plan.wanted ?? [...found];
  assertColumnsExist(read, [...found, ...plan.shape.schemas.flatMap(({ columns }) => columns.map(({ name }) => name))]);
  const rowCounts = tables.map(({ rowCount }) => rowCount);
  const rowCount = sumOf(rowCounts);
  assertWithin(request.limits, "maxColumns", names.length);
  // Files with different columns make a table much larger than all of them together.
  assertWithin(request.limits, "maxBytes", rowCount * names.length);

  const fileNames = plan.files.map(({ name }) => name);
  const starts = [0];
  for (const count of rowCounts) starts.push(starts[starts.length - 1] + count);
  // A file with no rows has no say in the type, unless every file is empty.
  const hasSay = (part: TypedCol): boolean => rowCountOf(part) > 0 || rowCount === 0;
  const filled = (parts: (TypedCol | undefined)[]): TypedCol[] =>
    parts.map((part, file) => (part && hasSay(part) ? part : nullCol(rowCounts[file])));
  const drafts = await Promise.all(
    names.map(async (name) => {
      const partition = plan.partitions.find((other) => other.name === name);
      const fromFolders = partition && (await partitionColumn(partition, starts, request));
      const parts = tables.map(({ columns }, file) => columns.get(name)?.typed ?? fromFolders?.[file]);
      const typed = await uniteColumn(filled(parts), runner);
      const types = parts.map((part) => part && columnType(part));
      const variants = typed ? undefined : parts.map((part) => part && variantOf(part));
      return { name, parts, typed, problems: columnProblems(name, fileNames, types, variants) };
    }),
  );

  const conflicts = drafts.filter(({ typed }) => !typed).map(({ name }) => name);
  const asWritten = await Promise.all(
    tables.map((table, file) => withTextOf(conflicts, table, (types) => readAgain(file, { ...settled[file], types }))),
  );
  const columns = await Promise.all(
    drafts.map(async ({ name, parts, typed }) => {
      if (typed) return { name, typed, ...sameArrow(tables, name) };
      const texts = parts.map((part, file) => asWritten[file].columns.get(name)?.typed ?? part);
      return { name, typed: await uniteAsText(filled(texts), runner) };
    }),
  );
  const datasetProblems = [...plan.leftOut, ...drafts.flatMap(({ problems }) => problems)];
  const files = tables.map(({ source: { format }, lineMap }, file) => ({ name: fileNames[file], format, lineMap }));
  const notes: FileNotes = { ...unitedNotes(tables, starts), datasetProblems, files, fileStarts: starts };
  return { rowCount, columns, source: unitedSource(tables, columns, read), notes, requestedRead: read };
}

function fileReader({ shape, files, wanted, read: opened }: DatasetPlan, request: ReadRequest): ReadAgain {
  const { read, limits, runner } = request;
  const bytes = sumOf(files.map(({ size }) => size));
  assertWithin(limits, "maxRows", sumOf(shape.files.map(({ rowCount }) => rowCount)));
  if (!wanted) assertWithin(limits, "maxBytes", bytes);
  runner.expect(bytes);
  const inTurn = inTurns(Math.min(FILES_AT_ONCE, Math.max(2, Math.floor((BYTES_AT_ONCE * files.length) / bytes))));
  const areNamesKnown = JSON.stringify(layoutOptions(read)) === JSON.stringify(layoutOptions(opened));
  const wantedSet = wanted && new Set(wanted);
  const weights = new Float64Array(files.length);
  let heldBytes = 0;
  return (file, changes) =>
    inTurn(async () => {
      const names = areNamesKnown ? shape.schemas[shape.files[file].schema].columns.map(({ name }) => name) : undefined;
      const types = changes.types ? { ...read.types, ...changes.types } : read.types;
      const table = await readFile(files[file], names, wantedSet, { ...request, read: { ...read, ...changes, types } });
      const weight = byteWeight([...table.columns.values()].map(({ typed }) => typed.chunks));
      [heldBytes, weights[file]] = [heldBytes + weight - weights[file], weight];
      assertWithin(limits, "maxBytes", heldBytes);
      return table;
    });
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
