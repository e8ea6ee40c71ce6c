import { chunked } from "../column/chunked.js";
import { sliceCol, type TypedCol } from "../column/typed-col.js";
import { unshared } from "../pool/blocks.js";
import type { Runner } from "../pool/runner.js";
import { textChunkOf } from "../read/objects/encode-values.js";
import type { OutputColumn } from "./output-column.js";
import { mapBlocks, readyToCut, rowBlocks } from "./row-blocks.js";
import { writeCsvBlock, writtenColumn } from "./write-kernels.js";

export interface CsvOptions {
  /** Puts an apostrophe before text that a spreadsheet would run as a formula. True by default. */
  escapeFormulas?: boolean;
}

export interface WrittenCsv {
  blob: Blob;
  /** Names in the header included. */
  escapedCells: number;
}

/** A few megabytes of text. */
const CELLS_PER_BLOCK = 2 ** 19;
const LEAST_BLOCK_ROWS = 1024;

export async function writeCsv(
  table: readonly OutputColumn[],
  runner: Runner,
  { escapeFormulas = true }: CsvOptions = {},
): Promise<WrittenCsv> {
  async function write(rows: TypedCol[]): Promise<WrittenCsv> {
    if (rows.length === 0) return { blob: new Blob([]), escapedCells: 0 };
    const { bytes, escapedCells } = await runner.run(writeCsvBlock, {
      columns: rows.map(writtenColumn),
      escapeFormulas,
    });
    return { blob: new Blob([unshared(bytes)]), escapedCells };
  }
  const columns = await readyToCut(table, runner);
  const blocks = rowBlocks(columns, Math.max(LEAST_BLOCK_ROWS, Math.ceil(CELLS_PER_BLOCK / (columns.length || 1))));
  const parts = [
    await write(columns.map(({ name }) => ({ kind: "StrOwned", ...chunked([textChunkOf([name])]) }))),
    ...(await mapBlocks(blocks, runner, (block) => write(columns.map(({ typed }) => sliceCol(typed, ...block))))),
  ];
  const blobs = parts.map(({ blob }) => blob);
  const escapedCells = parts.reduce((sum, part) => sum + part.escapedCells, 0);
  return { blob: new Blob(blobs, { type: "text/csv;charset=utf-8" }), escapedCells };
}
