import { columnType } from "../../ts/column/typed-col.js";
import { Runner } from "../../ts/pool/runner.js";
import { memorySource } from "../../ts/read/byte-source.js";
import { readDelimited } from "../../ts/read/csv/read-delimited.js";
import { readJson } from "../../ts/read/json/read-json.js";
import { DEFAULT_LIMITS } from "../../ts/read/limits.js";
import { readXlsx } from "../../ts/read/xlsx/read-xlsx.js";
import { cellsOf } from "../formats/read-table.js";

export { cellsOf, refusal } from "../formats/read-table.js";

/** Wraps a reader so that it gives its table as plain data. */
export const plainly =
  (reader) =>
  async (content, read = {}, { blockBytes, limits, asText, redact, workers = 0 } = {}) => {
    const runner = new Runner(workers);
    const request = { read, limits: { ...DEFAULT_LIMITS, ...limits }, runner, asText, redact, onFraction() {} };
    const bytes = memorySource(typeof content === "string" ? new TextEncoder().encode(content) : content);
    const { columns, ...rest } = await runner.complete(() => reader(bytes, request, blockBytes));
    return {
      ...rest,
      names: columns.map(({ name }) => name),
      types: columns.map(({ typed }) => columnType(typed)),
      values: columns.map(({ typed }) => cellsOf(typed)),
    };
  };

export const csv = plainly(readDelimited);
export const json = plainly(readJson);
export const xlsx = plainly(readXlsx);

/** Reads cells as a quoted column beside a row number, and gives that column's type and values. */
export async function column(cells, read = {}, delimiter = ",") {
  const rows = cells.map((cell, row) => `${row}${delimiter}"${cell}"\n`);
  const { types, values, ...rest } = await csv(`id${delimiter}x\n${rows.join("")}`, read);
  return { ...rest, type: types[1], values: values[1] };
}
