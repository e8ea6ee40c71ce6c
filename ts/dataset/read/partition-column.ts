import type { TypedCol } from "../../column/typed-col.js";
import { extractTable } from "../../extract/extract-columns.js";
import { takeRows } from "../../index/take-rows.js";
import { columnOfValues } from "../../read/objects/column-of-values.js";
import type { ReadRequest } from "../../read/raw-table.js";
import { readOfColumns } from "../../read/read-of-columns.js";
import { declaredType } from "../../read/text/column-plan.js";
import { parseColumn } from "../../read/text/parse-column.js";
import { typedTable } from "../../read/typed-table.js";
import type { Partition } from "../partitions.js";

/** Each file's value of a partition, once for each of its rows. `starts` has the files' first rows, then the count. */
export async function partitionColumn(
  partition: Partition,
  starts: readonly number[],
  request: ReadRequest,
): Promise<TypedCol> {
  const fileOfRow = new Uint32Array(starts[starts.length - 1]);
  for (const file of partition.texts.keys()) fileOfRow.fill(file, starts[file], starts[file + 1]);
  return takeRows(await valuePerFile(partition, request), fileOfRow, request.runner);
}

async function valuePerFile({ name, type, texts }: Partition, { read, runner }: ReadRequest): Promise<TypedCol> {
  const isText = declaredType(read, name) === "string" || type === "string";
  const values = !isText && type === "integer" ? texts.map((text) => text && BigInt(text)) : texts;
  let typed = await columnOfValues(name, values, runner);
  if (typed.kind === "StrOwned" && !isText) {
    const kind = type === "float" ? "number" : type === "boolean" ? "boolean" : "date";
    const { parsed, failedCount } = await parseColumn(typed, kind, { decimal: "." }, runner);
    if (failedCount === 0) typed = parsed;
  }
  const table = typedTable("objects", texts.length, [{ name, typed }], readOfColumns([name], read));
  return (await extractTable(table, runner))[0].typed;
}
