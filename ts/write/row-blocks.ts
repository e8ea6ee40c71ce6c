import type { TextChunk } from "../column/chunk.js";
import { chunked } from "../column/chunked.js";
import { isNumberCol } from "../column/typed-col.js";
import { byteWeight } from "../pool/blocks.js";
import type { Runner } from "../pool/runner.js";
import { type OutputColumn, rowCountOfAll } from "./output-column.js";
import { pack, writtenColumn } from "./write-kernels.js";

export type RowBlock = readonly [start: number, end: number];

/** What one job may take in, with room in wasm's memory for the several times that which it may produce. */
const MOST_BLOCK_BYTES = 2 ** 28;

/** Blocks of `wantedRows`, halved as often as very wide rows need. */
export function rowBlocks(columns: readonly OutputColumn[], wantedRows: number): RowBlock[] {
  const rowCount = rowCountOfAll(columns);
  const textBytes = byteWeight(columns.map(({ typed }) => (isNumberCol(typed) ? [] : typed.chunks)));
  const rowBytes = columns.length * Float64Array.BYTES_PER_ELEMENT + textBytes / rowCount;
  let rows = wantedRows;
  while (rows > 1 && rows * rowBytes > MOST_BLOCK_BYTES) rows = Math.ceil(rows / 2);
  const blockAt = (position: number): RowBlock => [position * rows, Math.min(rowCount, (position + 1) * rows)];
  return Array.from({ length: Math.ceil(rowCount / rows) }, (_, position) => blockAt(position));
}

/** Each block of rows is sent its chunk's whole dictionary, which is cheap only up to about this many entries. */
const MOST_RESENT_ENTRIES = 16_384;

/** The same columns with their large dictionaries spelled out, so that cutting them into blocks stays linear. */
export function readyToCut(columns: readonly OutputColumn[], runner: Runner): Promise<OutputColumn[]> {
  runner.expect(byteWeight(columns.map(({ typed }) => typed.chunks)));
  return Promise.all(
    columns.map(async (column) => {
      const { typed } = column;
      if (isNumberCol(typed)) return column;
      const spelledOut = typed.chunks.map(async (chunk): Promise<TextChunk> => {
        if (!chunk.indices || chunk.offsets.length <= MOST_RESENT_ENTRIES) return chunk;
        if ((chunk.bytes.length / chunk.offsets.length) * chunk.indices.length > MOST_BLOCK_BYTES) return chunk;
        const text = writtenColumn({ ...typed, ...chunked([chunk]) });
        const packed = await runner.run(pack, { column: text, width: 0, isSigned: false, factor: 1 });
        return packed?.offsets ? { offsets: packed.offsets, bytes: packed.values, validity: packed.validity } : chunk;
      });
      return { ...column, typed: { ...typed, ...chunked(await Promise.all(spelledOut)) } };
    }),
  );
}

/** Works through the blocks with every worker busy, and no more than that in memory at once. Results are in order. */
export async function mapBlocks<Result>(
  blocks: readonly RowBlock[],
  runner: Runner,
  work: (block: RowBlock) => Promise<Result>,
): Promise<Result[]> {
  const results: Result[] = [];
  const waiting = blocks.entries();
  async function takeTurns(): Promise<void> {
    for (const [position, block] of waiting) results[position] = await work(block);
  }
  await Promise.all(Array.from({ length: 2 * runner.width }, takeTurns));
  return results;
}
