import { withoutUndefined } from "../../errors/without-undefined.js";
import type { ByteSource } from "../byte-source.js";
import { assertWithin } from "../limits.js";
import type { RawTable, ReadRequest } from "../raw-table.js";
import type { ReadOptions } from "../read-options.js";
import { asUtf8 } from "../text/as-utf8.js";
import { type FinishedColumns, finishColumns } from "../text/finish-columns.js";
import { findLayout, type Layout } from "./find-layout.js";
import { readRows } from "./read-rows.js";
import { trimColumns } from "./trim-columns.js";

/** Large enough that a column's chunk is worth sharing between threads, and small enough to balance them. */
const LEAST_BLOCK_BYTES = 4 * 2 ** 20;
/** A wide table gets larger blocks, or its chunks would hold only a few rows each. */
const BLOCK_BYTES_PER_COLUMN = 48 * 1024;
const MOST_BLOCK_BYTES = 15 * 2 ** 20;
/** A browser is slow to start each read of a Blob, so a long one is cut into about this many blocks. */
const BLOCKS_OF_A_BLOB = 12;

function blockBytesFor(bytes: ByteSource, { mostFields }: Layout): number {
  const forBlob = bytes.lazy(0, 0) instanceof Blob ? Math.ceil(bytes.size / BLOCKS_OF_A_BLOB) : 0;
  return Math.min(MOST_BLOCK_BYTES, Math.max(LEAST_BLOCK_BYTES, mostFields * BLOCK_BYTES_PER_COLUMN, forBlob));
}

/** A `Reader` of text separated by commas, semicolons, tabs, pipes or spaces. `blockBytes` changes no result. */
export async function readDelimited(file: ByteSource, request: ReadRequest, blockBytes?: number): Promise<RawTable> {
  const { bytes, start, encoding } = await asUtf8(file, request);
  const table = await readUtf8Table(bytes, start, request, { blockBytes });
  return { ...table, source: { ...table.source, read: { encoding, ...table.source.read } } };
}

export async function readUtf8Table(
  bytes: ByteSource,
  start: number,
  request: ReadRequest,
  { isSheet = false, blockBytes }: { isSheet?: boolean; blockBytes?: number },
): Promise<RawTable> {
  request.runner.expect(bytes.size);
  const layout = await findLayout(bytes, start, request, isSheet);
  const { delimiter, header, skipRows } = layout;

  async function readColumns(how: ReadRequest) {
    const rows = await readRows(bytes, layout, how, blockBytes ?? blockBytesFor(bytes, layout));
    const renamedColumns = trimColumns(rows.table, layout.writtenHeader ?? header);
    assertWithin(how.limits, "maxColumns", rows.table.columns.length);
    return { ...rows, renamedColumns, ...(await finishColumns(rows.table, how.runner, { delimiter })) };
  }

  /** Text that is parsed later still needs the whole file's decimal mark: 1.234 alone does not show it. */
  async function choicesForText(): Promise<FinishedColumns["read"]> {
    const { decimal, dayFirst, yearFirst, missing, types } = request.read;
    const isInDoubt = decimal === undefined && delimiter !== ",";
    const typed = isInDoubt ? await readColumns({ ...request, read: {}, asText: false, onFraction() {} }) : undefined;
    return { decimal: decimal ?? typed?.read.decimal, dayFirst, yearFirst, missing, types };
  }

  const { table, columns, read, notes, renamedColumns, blankRows, malformed, lineMap } = await readColumns(request);
  const choices: ReadOptions = {
    delimiter,
    quote: request.read.quote ?? '"',
    skipSpaces: layout.dialect.skipsSpaces,
    skipRows: skipRows || request.read.skipRows,
    header: header !== undefined,
    ...(request.asText ? await choicesForText() : read),
  };
  const skippedRows = skipRows + blankRows > 0 ? { aboveHeader: skipRows, blank: blankRows } : undefined;
  return {
    rowCount: table.rowCount,
    columns,
    source: withoutUndefined({ format: "csv", read: withoutUndefined(choices), renamedColumns, skippedRows }),
    notes: malformed.short + malformed.long > 0 ? { ...notes, malformedRows: malformed } : notes,
    lineMap: lineMap.finish(),
  };
}
