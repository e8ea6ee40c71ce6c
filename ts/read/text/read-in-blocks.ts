// Reads byte ranges in parallel although a cut may fall anywhere. Each block guesses where its first row starts, and
// the guess is checked against where the block before it ended. A wrong one costs one more read.
import { TabsightError } from "../../errors/tabsight-error.js";
import type { KernelBytes } from "../../pool/kernel.js";
import type { ByteSource } from "../byte-source.js";
import type { ReadRequest } from "../raw-table.js";

const MOST_OVERLAP_BYTES = 64 * 1024;
const MOST_ROW_BYTES = 128 * 2 ** 20;

/** A kernel's share of the file. */
export interface BlockRange {
  bytes: KernelBytes;
  guessesStart: boolean;
  /** Rows that start before this place in `bytes` belong to the block. */
  end: number;
  endsFile: boolean;
}

export interface BlockEdges {
  first: number;
  /** Where the next row starts. It lies before `end` if that row runs past the bytes given. */
  next: number;
}

export interface BlockReader<Block extends BlockEdges> {
  read(range: BlockRange): Promise<Block>;
  /** Takes each true block in order. `range` reads just the same rows again. */
  take(block: Block, range: BlockRange): void;
  /** Names the place that reading has reached, as in "line 7". */
  place(): string;
}

export async function readInBlocks<Block extends BlockEdges>(
  bytes: ByteSource,
  start: number,
  blockBytes: number,
  { runner, onFraction }: ReadRequest,
  reader: BlockReader<Block>,
): Promise<void> {
  const overlap = Math.min(blockBytes, MOST_OVERLAP_BYTES);
  const rangeOf = (from: number, end: number, reach: number, guessesStart = false): BlockRange => ({
    bytes: bytes.lazy(from, end + reach),
    guessesStart,
    end: end - from,
    endsFile: end + reach >= bytes.size,
  });
  const count = Math.ceil((bytes.size - start) / blockBytes);
  const endOf = (block: number): number => start + Math.ceil(((bytes.size - start) * (block + 1)) / count);
  // One byte early, to see whether a row starts right at the cut.
  const originOf = (block: number): number => (block === 0 ? start : endOf(block - 1) - 1);

  let position = start;
  const accept = (block: Block, origin: number, end: number, reach: number): void => {
    reader.take(block, { ...rangeOf(position, end, reach), end: block.next - block.first });
    position = origin + block.next;
  };

  // Only a few blocks run ahead, so that later ones skip the readings that are ruled out and a refusal comes early.
  const ahead: Promise<Block>[] = [];
  for (let block = 0, started = 0; block < count; block++) {
    for (; started < Math.min(count, block + 2 * runner.width + 1); started++) {
      const job = reader.read(rangeOf(originOf(started), endOf(started), overlap, started > 0));
      job.catch(() => {});
      ahead.push(job);
    }
    const [guess, end] = [await (ahead.shift() as Promise<Block>), endOf(block)];
    if (originOf(block) + guess.first === position) accept(guess, originOf(block), end, overlap);
    for (let reach = overlap; position < end; reach *= 4) {
      if (reach > 2 * MOST_ROW_BYTES) throw rowTooLong(reader.place());
      accept(await reader.read(rangeOf(position, end, reach)), position, end, reach);
    }
    onFraction((block + 1) / count);
  }
}

export function rowTooLong(place: string): TabsightError {
  const message = `The row at ${place} is longer than 128 MiB. Check it for a quote or bracket that is never closed.`;
  return new TabsightError("LIMIT_EXCEEDED", message);
}
