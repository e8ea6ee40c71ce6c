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
  /** A list is joined in the kernel. */
  bytes: KernelBytes | Uint8Array[];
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
  const rangeOf = (from: number, end: number, margin: number, guessesStart = false): BlockRange => ({
    bytes: bytes.views?.(from, end + margin) ?? bytes.lazy(from, end + margin),
    guessesStart,
    end: end - from,
    endsFile: end + margin >= bytes.size,
  });

  // Blocks are of one size where the file's is known, so that the workers finish together.
  const length = bytes.size - start;
  const step = bytes.reach ? blockBytes : Math.ceil(length / Math.ceil(length / blockBytes));
  const ahead: { origin: number; end: number; guess: Promise<Block> }[] = [];
  let cut = start;
  /** Only a few blocks run ahead, so that later ones skip the readings that are ruled out and a refusal comes early. */
  async function startBlocks(): Promise<void> {
    while (ahead.length <= 2 * runner.width && cut < bytes.size) {
      await bytes.reach?.(cut + step + overlap);
      runner.expect(bytes.size);
      // One byte early, to see whether a row starts right at the cut.
      const origin = Math.max(start, cut - 1);
      const end = Math.min(bytes.size, cut + step);
      const guess = reader.read(rangeOf(origin, end, overlap, cut > start));
      guess.catch(() => {});
      ahead.push({ origin, end, guess });
      cut = end;
    }
  }

  let position = start;
  const accept = (block: Block, origin: number, end: number, margin: number): void => {
    reader.take(block, { ...rangeOf(position, end, margin), end: block.next - block.first });
    position = origin + block.next;
  };

  await bytes.reach?.(start);
  for (await startBlocks(); ahead.length > 0; await startBlocks()) {
    const [{ origin, end, guess }] = ahead.splice(0, 1);
    const block = await guess;
    if (origin + block.first === position) accept(block, origin, end, overlap);
    for (let margin = overlap; position < end; margin *= 4) {
      if (margin > 2 * MOST_ROW_BYTES) throw rowTooLong(reader.place());
      await bytes.reach?.(end + margin);
      accept(await reader.read(rangeOf(position, end, margin)), position, end, margin);
    }
    // Whatever feeds a growing source knows the whole, and reports.
    if (!bytes.reach) onFraction(end / bytes.size);
  }
}

export function rowTooLong(place: string): TabsightError {
  const message = `The row at ${place} is longer than 128 MiB. Check it for a quote or bracket that is never closed.`;
  return new TabsightError("LIMIT_EXCEEDED", message);
}
