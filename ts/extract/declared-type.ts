import type { NumberChunk, TextChunk } from "../column/chunk.js";
import { chunked } from "../column/chunked.js";
import { type ColumnType, columnType, isStrCol, type TypedCol } from "../column/typed-col.js";
import { TabsightError } from "../errors/tabsight-error.js";
import { viewedBytes } from "../pool/blocks.js";
import type { Runner } from "../pool/runner.js";
import type { ReadOptions } from "../read/read-options.js";
import { parseColumn } from "../read/text/parse-column.js";
import { checkText, type KernelArray, toText } from "./arrow/arrow-kernels.js";

const PARSED_AS: Partial<Record<ColumnType, "number" | "date" | "boolean">> = {
  integer: "number",
  float: "number",
  date: "date",
  datetime: "date",
  boolean: "boolean",
};

/** A typed source's column as the type that `read.types` gives it: text is parsed, and integers and bytes become text. */
export async function withDeclaredType(
  name: string,
  column: TypedCol,
  wanted: ColumnType,
  read: ReadOptions,
  runner: Runner,
): Promise<TypedCol> {
  const found = columnType(column);
  const refusal = (cause: string): TabsightError => {
    const message = `Column ${JSON.stringify(name)} cannot be read as ${wanted}: ${cause}. Leave it out of \`read.types\`, or convert it first.`;
    return new TabsightError("INVALID_OPTION", message, { option: "read.types" });
  };
  if (found === wanted || found === "null") return column;
  if (column.kind === "I64" && found === "integer" && wanted === "float") {
    return { kind: "F64", storage: column.storage, ...chunked(column.chunks) };
  }
  if (column.kind === "I64" && found === "integer" && wanted === "string") {
    const digits = column.chunks.map((chunk) => runner.run(toText, integerArray(chunk)));
    return { kind: "StrOwned", ...chunked(await Promise.all(digits)) };
  }
  if (column.kind === "Other" && wanted === "string") {
    await Promise.all(column.chunks.map((chunk) => runner.run(checkText, textArray(chunk)))).catch((error) => {
      throw error.code === "MALFORMED_FILE" ? refusal("its bytes are not UTF-8") : error;
    });
    return { kind: "StrOwned", ...chunked(column.chunks) };
  }
  const parsedAs = PARSED_AS[wanted];
  if (!isStrCol(column) || !parsedAs) throw refusal(`the source types it as ${found}`);
  const options = { decimal: read.decimal, dayFirst: read.dayFirst, yearFirst: read.yearFirst };
  const { parsed, failedCount, failedRows } = await parseColumn(column, parsedAs, options, runner);
  if (failedCount > 0) throw refusal(`row ${failedRows[0]} holds something else`);
  return withDeclaredType(name, parsed, wanted, read, runner).catch(() => {
    throw refusal(`its text reads as ${columnType(parsed)}`);
  });
}

const FLAT = { scale: 0, zoned: false, bitOffset: 0, children: [], names: [], typeIds: [] };

export function integerArray({ values, validity }: NumberChunk): KernelArray {
  const kind = values[Symbol.toStringTag].includes("Uint") ? "unsigned" : "signed";
  return {
    ...FLAT,
    kind,
    length: values.length,
    width: values.BYTES_PER_ELEMENT,
    values: viewedBytes(values),
    validity,
  };
}

function textArray({ offsets, bytes, indices, validity }: TextChunk): KernelArray {
  const entries = { length: offsets.length - 1, width: offsets.BYTES_PER_ELEMENT, offsets: viewedBytes(offsets) };
  return { ...FLAT, ...entries, kind: "text", values: bytes, validity: indices ? undefined : validity };
}
