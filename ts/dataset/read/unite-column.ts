import { type Chunk, missingNumbers, missingText } from "../../column/chunk.js";
import { chunked } from "../../column/chunked.js";
import { columnType, isNumberCol, type NumberCol, nullCol, rowCountOf, type TypedCol } from "../../column/typed-col.js";
import { sumOf } from "../../detect/stats/sum-of.js";
import type { Runner } from "../../pool/runner.js";
import { spellColumn, writtenColumn } from "../../write/write-kernels.js";
import { widenings } from "./widen.js";

/** What tells two parts of a column apart in a conflict. Parts with the same variant always unite. */
export function variantOf(column: TypedCol): string {
  const { scale, zoned, unsigned, unit, encoding, exact } = column as unknown as Record<string, unknown>;
  return JSON.stringify([columnType(column), scale, zoned, unsigned, unit, encoding, Object(exact).scale]);
}

/** One column from its part in each file, in a type that holds every value exactly. Nothing where there is none. */
export async function uniteColumn(parts: readonly TypedCol[], runner: Runner): Promise<TypedCol | undefined> {
  const typed = parts.filter(({ kind }) => kind !== "Null");
  const variants = new Set(typed.map(variantOf));
  if (variants.size <= 1) return joined(parts);
  for (const attempt of typed.every(isNumberCol) ? widenings(typed, runner) : []) {
    const widened = await Promise.all(parts.map((part) => (part.kind === "Null" ? part : attempt(part as NumberCol))));
    if (widened.every((part) => part !== undefined)) return joined(widened);
  }
  return undefined;
}

/** The parts as text, which holds any value. */
export async function uniteAsText(parts: readonly TypedCol[], runner: Runner): Promise<TypedCol> {
  const spelled = parts.map(async (part): Promise<TypedCol> => {
    if (part.kind === "Null" || part.kind === "Str" || part.kind === "StrOwned") return part;
    return { kind: "StrOwned", ...chunked([await runner.run(spellColumn, writtenColumn(part))]) };
  });
  return joined(await Promise.all(spelled));
}

/** Parts of one variant, and parts with no values, end to end. */
function joined(parts: readonly TypedCol[]): TypedCol {
  const model = parts.find(({ kind }) => kind !== "Null");
  if (!model) return nullCol(sumOf(parts.map(rowCountOf)));
  const all = (chunksOf: (part: TypedCol) => readonly Chunk[], missing: (length: number) => Chunk): object =>
    chunked(parts.flatMap((part) => (part.kind === "Null" ? [missing(rowCountOf(part))] : chunksOf(part))));
  const isNumber = isNumberCol(model);
  const column = { ...model, ...all(({ chunks }) => chunks, isNumber ? missingNumbers : missingText) };
  if (!isNumberCol(column)) return column;
  if (column.kind !== "F64" || !column.exact) return { ...column, storage: "chunked" };
  const exact = all((part) => (part.kind === "F64" && part.exact?.chunks) || [], missingText);
  return { ...column, exact: { ...column.exact, ...exact } };
}
