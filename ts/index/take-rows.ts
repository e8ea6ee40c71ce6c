import type { NumberChunk, TextChunk } from "../column/chunk.js";
import { type Chunked, chunked } from "../column/chunked.js";
import { type NumberColumn, numberColumn, type TextColumn } from "../column/kernel-column.js";
import { isNumberCol, type TypedCol } from "../column/typed-col.js";
import { defineKernel } from "../pool/kernel.js";
import type { Runner } from "../pool/runner.js";

const takeNumbers = defineKernel<{ column: NumberColumn; rows: Uint32Array }, NumberChunk>("take_numbers");
const takeText = defineKernel<{ column: TextColumn; rows: Uint32Array }, TextChunk[]>("take_text");

/** A new column of the cells at `rows`, in that order. */
export async function takeRows(column: TypedCol, rows: Uint32Array, runner: Runner): Promise<TypedCol> {
  const takenText = async ({ chunks }: Chunked<TextChunk>): Promise<Chunked<TextChunk>> =>
    chunked(await runner.run(takeText, { column: { chunks, masked: [] }, rows }));
  if (column.kind === "Other") return { ...column, ...(await takenText(column)) };
  if (!isNumberCol(column)) return { ...column, ...(await takenText(column)), kind: "StrOwned" };
  const numbers = chunked([await runner.run(takeNumbers, { column: numberColumn(column), rows })]);
  const taken = { ...column, ...numbers, storage: "owned" as const };
  if (taken.kind !== "F64" || !taken.exact) return taken;
  return { ...taken, exact: { ...taken.exact, ...(await takenText(taken.exact)) } };
}
