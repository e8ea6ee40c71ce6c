import { sumOf } from "../../detect/stats/sum-of.js";
import { isRecord } from "../../errors/option-rules.js";
import { asTabsightError, TabsightError } from "../../errors/tabsight-error.js";
import { type ExtractedColumn, extractTable } from "../../extract/extract-columns.js";
import { assertWithin } from "../../read/limits.js";
import type { ParquetFooter } from "../../read/parquet/read-footer.js";
import { readParquetColumns } from "../../read/parquet/read-parquet.js";
import type { RawTable, ReadRequest } from "../../read/raw-table.js";
import { readOfColumns } from "../../read/read-of-columns.js";
import { typedTable } from "../../read/typed-table.js";
import { uniqueNames } from "../../read/unique-names.js";
import { layoutOptions } from "../layout-options.js";
import type { ByteRange, FileBytes, ListedFile } from "../list/listed-file.js";
import { parquetFooterOf, readWhole } from "./parquet-or-whole.js";
import { inMemory, joinFiles, type ParquetFile } from "./small-files.js";

/** The rows of one file, or of a run of small ones. */
export interface FileTable extends Omit<RawTable, "columns"> {
  columns: Map<string, ExtractedColumn>;
  /** How many rows each of its files has. */
  fileRows: number[];
}

/** The names of the columns to read, where not all are. */
type Wanted = ReadonlySet<string> | undefined;

/** `names` are all those that the file has, where they are known under these options. */
export async function readFile(
  file: ListedFile,
  names: readonly string[] | undefined,
  wanted: Wanted,
  request: ReadRequest,
): Promise<FileTable> {
  try {
    await request.runner.pause();
    const bytes = await file.open();
    const parquet = await parquetOf(bytes, wanted, request);
    const table = parquet ? await readSome(parquet, wanted, request) : await readAll(bytes, names, request);
    return await extracted(table, [table.rowCount], wanted, request);
  } catch (thrown) {
    const { code, message, option } = asTabsightError(thrown);
    throw new TabsightError(code, `In the dataset's file ${file.name}: ${message}`, { option });
  }
}

/** Small Parquet files as one table, if they can be read so. A failure does not say which file is at fault. */
export async function readRun(
  files: ListedFile[],
  wanted: Wanted,
  request: ReadRequest,
): Promise<FileTable | undefined> {
  const opening = files.map(async (file) => {
    await request.runner.pause();
    const bytes = await file.open();
    return parquetOf(wanted ? bytes : await inMemory(bytes), wanted, request);
  });
  const parquets = await Promise.all(opening);
  if (!parquets.every((parquet) => parquet !== undefined)) return undefined;
  const joined = joinFiles(parquets);
  const fileRows = parquets.map(({ footer }) => footer.rowCount);
  return joined && extracted(await readSome(joined, wanted, request), fileRows, wanted, request);
}

async function extracted(
  table: RawTable,
  fileRows: number[],
  wanted: Wanted,
  { runner }: ReadRequest,
): Promise<FileTable> {
  const columns = await extractTable(
    { ...table, columns: table.columns.filter(({ name }) => wanted?.has(name) ?? true) },
    runner,
  );
  return { ...table, fileRows, columns: new Map(columns.map((column) => [column.name, column])) };
}

function wantedFields({ fields }: ParquetFooter, wanted: Wanted): { name: string; position: number }[] {
  return uniqueNames(fields.map(({ name }) => name))
    .map((name, position) => ({ name, position }))
    .filter(({ name }) => wanted?.has(name) ?? true);
}

/** The file with its footer, if it is Parquet. Of a remote one, the wanted columns are then at hand. */
async function parquetOf(
  bytes: FileBytes,
  wanted: Wanted,
  { limits, runner }: ReadRequest,
): Promise<ParquetFile | undefined> {
  const footer = await parquetFooterOf(bytes, runner, true);
  if (footer && bytes.prefetch) {
    const chunks = wantedFields(footer, wanted).flatMap(({ position }) => footer.fields[position].groups.flat());
    assertWithin(limits, "maxBytes", sumOf(chunks.map(({ decodedBytes }) => decodedBytes)));
    await bytes.prefetch(chunks.map(({ start, end }): ByteRange => [start, end]));
  }
  return footer && { bytes, footer };
}

async function readSome({ bytes, footer }: ParquetFile, wanted: Wanted, request: ReadRequest): Promise<RawTable> {
  const fields = wantedFields(footer, wanted);
  const [names, positions] = [fields.map(({ name }) => name), fields.map(({ position }) => position)];
  const columns = await readParquetColumns(bytes, footer, positions, request).finally(() => bytes.assertUnchanged());
  const named = columns.map((column, place) => ({ ...column, name: names[place] }));
  return typedTable("parquet", footer.rowCount, named, readOfColumns(names, request.read));
}

async function readAll(
  bytes: FileBytes,
  names: readonly string[] | undefined,
  request: ReadRequest,
): Promise<RawTable> {
  const { read } = request;
  if (!read.types && !isRecord(read.missing)) return readWhole(bytes, request);
  const known =
    names ?? (await readWhole(bytes, { ...request, read: layoutOptions(read) })).columns.map(({ name }) => name);
  return readWhole(bytes, { ...request, read: readOfColumns(known, read) });
}
