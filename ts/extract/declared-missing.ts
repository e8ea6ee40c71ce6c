import { numberAt } from "../column/cell.js";
import type { Bitmap, Chunk } from "../column/chunk.js";
import { chunked } from "../column/chunked.js";
import { MICROSECONDS_PER_DAY } from "../column/iso-time.js";
import { type NumberColumn, numberColumn, type TextColumn } from "../column/kernel-column.js";
import { isNumberCol, type NumberCol, type TypedCol } from "../column/typed-col.js";
import { defineKernel } from "../pool/kernel.js";
import type { Runner } from "../pool/runner.js";
import { textChunkOf } from "../read/objects/encode-values.js";
import { parseColumn } from "../read/text/parse-column.js";

const presentNumbers = defineKernel<NumberColumn, Bitmap | undefined>("present_numbers", "arrow");
const presentText = defineKernel<TextColumn, Bitmap | undefined>("present_text", "arrow");

/** A typed source's column with the values that `read.missing` names made missing. The same column if it has none. */
export async function withDeclaredMissing(column: TypedCol, spellings: string[], runner: Runner): Promise<TypedCol> {
  if (column.kind === "Other" || spellings.length === 0) return column;
  const masked = isNumberCol(column) ? await numbersOf(spellings, column, runner) : [];
  if (isNumberCol(column) && masked.length === 0) return column;
  const bitmaps = await Promise.all<Bitmap | undefined>(
    isNumberCol(column)
      ? column.chunks.map((chunk) => runner.run(presentNumbers, numberColumn({ ...column, masked, chunks: [chunk] })))
      : column.chunks.map((chunk) => runner.run(presentText, { chunks: [chunk], masked: spellings })),
  );
  if (bitmaps.every((bitmap) => !bitmap)) return column;
  const masking = <Some extends Chunk>(chunks: readonly Some[]): Some[] =>
    chunks.map((chunk, position) => ({ ...chunk, validity: bitmaps[position] ?? chunk.validity }));
  const exact = column.kind === "F64" && column.exact && { ...column.exact, chunks: masking(column.exact.chunks) };
  return { ...column, chunks: masking<Chunk>(column.chunks), ...(exact && { exact }) } as TypedCol;
}

/** The spellings that are values of this column's type, on its own scale. */
async function numbersOf(spellings: string[], column: NumberCol, runner: Runner): Promise<number[]> {
  if (column.kind === "Null" || column.kind === "Bool") return [];
  if (column.kind === "I64" || column.kind === "F64") {
    const numbers = spellings.filter((spelling) => spelling.trim() !== "").map(Number);
    const isSingle = column.chunks.some(({ values }) => values instanceof Float32Array);
    return numbers.filter((number) => !Number.isNaN(number)).map((number) => (isSingle ? Math.fround(number) : number));
  }
  const microsecondsPer = ({ kind }: NumberCol): number => (kind === "Date" ? MICROSECONDS_PER_DAY : 1);
  const moments = spellings.map(async (spelling) => {
    const { parsed } = await parseColumn(
      { kind: "StrOwned", ...chunked([textChunkOf([spelling])]) },
      "date",
      {},
      runner,
    );
    return (numberAt(parsed, 0) * microsecondsPer(parsed)) / microsecondsPer(column);
  });
  return (await Promise.all(moments)).filter((moment) => !Number.isNaN(moment));
}
