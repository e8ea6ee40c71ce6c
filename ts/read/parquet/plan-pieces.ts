import { TabsightError } from "../../errors/tabsight-error.js";
import { damagedParquet } from "./parquet-errors.js";
import type { ChunkPlan, FieldPlan } from "./parquet-kernels.js";

/** Some row groups of one column, which one job decodes. */
export interface PiecePlan {
  groupRows: number[];
  groups: ChunkPlan[][];
  rows: number;
  decodedBytes: number;
}

/** Small row groups are decoded together, up to either of these, so that no column ends up in tiny chunks. */
const LEAST_PIECE_ROWS = 16_384;
const LEAST_PIECE_BYTES = 2 ** 20;

/** A job holds a piece compressed, decoded and once more as its result, all within wasm's 4 GiB. */
const MOST_PIECE_BYTES = 2 ** 30;

const LZO = 3;

/** Cuts a column into jobs, and checks all that the footer declares of it before anything is allocated. */
export function planPieces(field: FieldPlan, groupRows: Float64Array, fileSize: number): PiecePlan[] {
  const column = `column ${JSON.stringify(field.name)}`;
  const pieces: PiecePlan[] = [];
  for (const [group, chunks] of field.groups.entries()) {
    if (groupRows[group] === 0) continue;
    if (chunks.some(({ start, end }) => !(start > 0 && start <= end && end <= fileSize))) {
      throw damagedParquet(`the footer places ${column} outside the file`);
    }
    if (chunks.some(({ codec }) => codec === LZO)) {
      throw new TabsightError("UNSUPPORTED", `Parquet ${column} is compressed with LZO. Write it with zstd or Snappy.`);
    }
    const decodedBytes = chunks.reduce((sum, chunk) => sum + Math.max(chunk.decodedBytes, chunk.end - chunk.start), 0);
    if (decodedBytes > MOST_PIECE_BYTES) {
      const message = `Parquet ${column} declares ${decodedBytes} bytes in one row group, and the limit is 1 GiB. Write the file with smaller row groups.`;
      throw new TabsightError("LIMIT_EXCEEDED", message);
    }
    let piece = pieces.at(-1);
    if (!piece || piece.rows >= LEAST_PIECE_ROWS || piece.decodedBytes >= LEAST_PIECE_BYTES) {
      piece = { groupRows: [], groups: [], rows: 0, decodedBytes: 0 };
      pieces.push(piece);
    }
    piece.groupRows.push(groupRows[group]);
    piece.groups.push(chunks);
    piece.rows += groupRows[group];
    piece.decodedBytes += decodedBytes;
  }
  return pieces;
}
