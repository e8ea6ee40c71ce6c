import { sumOf } from "../../detect/stats/sum-of.js";
import { isRecord } from "../../errors/option-rules.js";
import { asTabsightError, TabsightError } from "../../errors/tabsight-error.js";
import { type ExtractedColumn, extractTable } from "../../extract/extract-columns.js";
import { assertWithin } from "../../read/limits.js";
import type { ParquetFooter } from "../../read/parquet/read-footer.js";
import { readParquetColumns } from "../../read/parquet/read-parquet.js";
import type { RawTable, ReadRequest } from "../../read/raw-table.js";
import { readOfColumns } from "../../read/read-of-columns.js";
import type { ReadOptions } from "../../read/read-options.js";
import { typedTable } from "../../read/typed-table.js";
import { uniqueNames } from "../../read/unique-names.js";
import { layoutOptions } from "../layout-options.js";
import type { ByteRange, FileBytes, ListedFile } from "../list/listed-file.js";
import { parquetFooterOf, readWhole } from "./parquet-or-whole.js";

export interface FileTable extends Omit<RawTable, "columns"> {
  columns: Map<string, ExtractedColumn>;
}

/** Reads the file at a position of the dataset, under the call's options with these changes. */
export type ReadAgain = (file: number, changes: ReadOptions) => Promise<FileTable>;

/** One file's wanted columns. `names` are all those that it has, where they are known under these options. */
export async function readFile(
  file: ListedFile,
  names: readonly string[] | undefined,
  wanted: ReadonlySet<string> | undefined,
  request: ReadRequest,
): Promise<FileTable> {
  try {
    await request.runner.pause();
    const bytes = await file.open();
    const footer = await parquetFooterOf(bytes, request.runner, true);
    const table = footer ? await readSome(bytes, footer, wanted, request) : await readAll(bytes, names, request);
    const columns = table.columns.filter(({ name }) => wanted?.has(name) ?? true);
    const extracted = await extractTable({ ...table, columns }, request.runner);
    return { ...table, columns: new Map(extracted.map((column) => [column.name, column])) };
  } catch (thrown) {
    const { code, message, option } = asTabsightError(thrown);
    throw new TabsightError(code, `In the dataset's file ${file.name}: ${message}`, { option });
  }
}

async function readSome(
  bytes: FileBytes,
  footer: ParquetFooter,
  wanted: ReadonlySet<string> | undefined,
  request: ReadRequest,
): Promise<RawTable> {
  const names = uniqueNames(footer.fields.map(({ name }) => name));
  const positions = [...names.keys()].filter((position) => wanted?.has(names[position]) ?? true);
  const chunks = positions.flatMap((position) => footer.fields[position].groups.flat());
  assertWithin(request.limits, "maxBytes", sumOf(chunks.map(({ decodedBytes }) => decodedBytes)));
  await bytes.prefetch?.(chunks.map(({ start, end }): ByteRange => [start, end]));
  const columns = await readParquetColumns(bytes, footer, positions, request).finally(() => bytes.assertUnchanged());
  const named = columns.map((column, place) => ({ ...column, name: names[positions[place]] }));
  const ownNames = named.map(({ name }) => name);
  return typedTable("parquet", footer.rowCount, named, readOfColumns(ownNames, request.read));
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
