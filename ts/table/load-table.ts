import { TabsightError } from "../errors/tabsight-error.js";
import { byteWeight } from "../pool/blocks.js";
import { assertWithin } from "../read/limits.js";
import { openSource, type Source as ReadableSource } from "../read/open-source.js";
import type { Call } from "./call.js";
import type { SourceOptions } from "./source-options.js";
import { dataOf, Table } from "./table.js";
import { readTableData, type TableData } from "./table-data.js";

/** Whatever holds a table. A string is only ever a path. */
export type Source = ReadableSource | Table;

/** A column costs about as much to examine as this many bytes do, however short it is. */
const BYTES_PER_COLUMN = 16 * 1024;

/** Reads a source under the call's options. An open table is used as it is, unless it must be read another way. */
export async function loadTable(source: Source, call: Call, asText = false): Promise<TableData> {
  const data = await tableData(source, call, asText);
  assertWithin(call.limits, "maxRows", data.rowCount);
  assertWithin(call.limits, "maxColumns", data.columns.length);
  call.runner.expect(data.columns.reduce((sum, { typed }) => sum + BYTES_PER_COLUMN + byteWeight(typed.chunks), 0));
  return data;
}

async function tableData(source: Source, call: Call, asText: boolean): Promise<TableData> {
  const { limits, runner, options } = call;
  const onFraction = (fraction: number): void => call.progress({ stage: "read", fraction });
  const { read = {}, redact } = options as SourceOptions & { redact?: boolean };
  const request = { read, redact, limits, runner, onFraction, asText };
  onFraction(0);
  if (!(source instanceof Table)) {
    return readTableData(await openSource(source, { limits, signal: options.signal }), request);
  }
  const data = dataOf(source);
  const isReadAnew = Object.keys(request.read).length > 0;
  if (isReadAnew && !data.opened) {
    const message = "`read` cannot apply to a sorted or cleaned table. Pass it to the call that reads the file.";
    throw new TabsightError("INVALID_OPTION", message, { option: "read" });
  }
  if (!data.opened || !(isReadAnew || asText)) return data;
  return readTableData(data.opened, { ...request, read: { ...data.requestedRead, ...request.read } });
}
