import { type Data, makeData, RecordBatch, Schema, Struct, Table } from "apache-arrow";
import type { Runner } from "../pool/runner.js";
import type { ArrowColumn } from "../read/raw-table.js";
import type { OutputColumn } from "./output-column.js";
import { type OwnEntries, ownData, ownField } from "./own-arrow.js";
import { packColumn } from "./pack-column.js";
import { type RowBlock, readyToCut, rowBlocks } from "./row-blocks.js";

const BATCH_ROWS = 65_536;

/** An apache-arrow table. Untouched columns keep their buffers, and the batches follow their chunks. */
export async function toArrowTable(columns: readonly OutputColumn[], runner: Runner): Promise<Table> {
  const hasChunksToFollow = columns.some(({ arrow }) => arrow);
  return tableCutAt(hasChunksToFollow ? [] : rowBlocks(columns, BATCH_ROWS), columns, runner);
}

/** A table with a new batch after each of these blocks, and after each chunk of an untouched column. */
export async function tableCutAt(
  blocks: readonly RowBlock[],
  columns: readonly OutputColumn[],
  runner: Runner,
): Promise<Table> {
  const ends = new Set(blocks.map(([, end]) => end));
  for (const { arrow } of columns) {
    let end = 0;
    for (const { length } of arrow?.chunks ?? []) {
      end += length;
      if (length > 0) ends.add(end);
    }
  }
  const cuts = [...ends].sort((a, b) => a - b).map((end, position, all): RowBlock => [all[position - 1] ?? 0, end]);
  const arrays = await Promise.all(
    columns.map(async (column) => column.arrow ?? packColumn((await readyToCut([column], runner))[0], cuts, runner)),
  );

  let dictionaryCount = 0;
  const fields = arrays.map(({ field }, position) => ownField(field, columns[position].name, () => dictionaryCount++));
  const pieces: Data[][] = [];
  for (const [position, array] of arrays.entries()) {
    const entries: OwnEntries = new Map();
    pieces.push(cutChunks(array, cuts).map((piece) => ownData(piece, fields[position].type, entries)));
    await runner.pause();
  }
  const [schema, type] = [new Schema(fields), new Struct(fields)];
  const batches = cuts.map(([start, end], cut) => {
    const children = pieces.map((column) => column[cut]);
    return new RecordBatch(schema, makeData({ type, length: end - start, children }));
  });
  return new Table(schema, batches);
}

/** No cut spans two chunks. */
function cutChunks({ chunks }: ArrowColumn, cuts: readonly RowBlock[]): Data[] {
  let [position, chunkStart] = [0, 0];
  return cuts.map(([start, end]) => {
    while (start >= chunkStart + chunks[position].length) chunkStart += chunks[position++].length;
    return chunks[position].slice(start - chunkStart, end - start);
  });
}
