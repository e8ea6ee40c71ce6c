import type { ByteSource } from "../byte-source.js";
import { assertWithin } from "../limits.js";
import type { RawTable, ReadRequest } from "../raw-table.js";
import type { ReadOptions } from "../read-options.js";
import { asUtf8 } from "../text/as-utf8.js";
import { withoutUndefined } from "../text/conventions.js";
import { type FinishedColumns, finishColumns } from "../text/finish-columns.js";
import { trimColumns } from "../text/named-columns.js";
import { BLOCK_BYTES } from "../text/read-in-blocks.js";
import { findLayout, type Layout } from "./find-layout.js";
import { readRows } from "./read-rows.js";

/** A wide table gets larger blocks, or its chunks would hold only a few rows each. */
const BLOCK_BYTES_PER_COLUMN = 48 * 1024;
const MOST_BLOCK_BYTES = 15 * 2 ** 20;

const blockBytesFor = ({ mostFields }: Layout): number =>
  Math.min(MOST_BLOCK_BYTES, Math.max(BLOCK_BYTES, mostFields * BLOCK_BYTES_PER_COLUMN));

/** A `Reader` of text separated by commas, semicolons, tabs or pipes. `blockBytes` never changes the result. */
export async function readDelimited(file: ByteSource, request: ReadRequest, blockBytes?: number): Promise<RawTable> {
  const { limits, runner } = request;
  assertWithin(limits, "maxBytes", file.size);
  runner.expect(file.size);
  const { bytes, start, encoding } = await asUtf8(file, request);
  const layout = await findLayout(bytes, start, request);
  const { delimiter, header, skipRows } = layout;

  async function readColumns(how: ReadRequest) {
    const rows = await readRows(bytes, layout, how, blockBytes ?? blockBytesFor(layout));
    const renamedColumns = trimColumns(rows.table, header);
    assertWithin(limits, "maxColumns", rows.table.columns.length);
    return { ...rows, renamedColumns, ...(await finishColumns(rows.table, runner, delimiter)) };
  }

  /** Text that is parsed later still needs the whole file's decimal mark: 1.234 alone does not show it. */
  async function choicesForText(): Promise<FinishedColumns["read"]> {
    const { decimal, dayFirst, missing, types } = request.read;
    const isInDoubt = decimal === undefined && delimiter !== ",";
    const typed = isInDoubt ? await readColumns({ ...request, read: {}, asText: false, onFraction() {} }) : undefined;
    return { decimal: decimal ?? typed?.read.decimal, dayFirst, missing, types };
  }

  const { rowCount, columns, read, notes, renamedColumns, blankRows, malformed, lineMap } = await readColumns(request);
  const choices: ReadOptions = {
    delimiter,
    quote: request.read.quote ?? '"',
    skipSpaces: layout.dialect.skipsSpaces,
    skipRows: skipRows || request.read.skipRows,
    header: header !== undefined,
    encoding,
    ...(request.asText ? await choicesForText() : read),
  };
  await file.assertUnchanged();
  const skippedRows = skipRows + blankRows > 0 ? { aboveHeader: skipRows, blank: blankRows } : undefined;
  return {
    rowCount,
    columns,
    source: withoutUndefined({ format: "csv", read: withoutUndefined(choices), renamedColumns, skippedRows }),
    notes: malformed.short + malformed.long > 0 ? { ...notes, malformedRows: malformed } : notes,
    lineMap: { rows: lineMap.rows, lines: lineMap.lines },
  };
}
