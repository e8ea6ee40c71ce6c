import { type Chunk, chunkLength, sliceChunk } from "./chunk.js";

/** A column's chunks. `starts` has each one's first row, then the row count. */
export interface Chunked<Some extends Chunk> {
  readonly chunks: readonly Some[];
  readonly starts: readonly number[];
}

/** Where each of these lengths starts when they are laid end to end, and then their total. */
export function startsOf(lengths: readonly number[]): number[] {
  const starts = [0];
  for (const length of lengths) starts.push(starts[starts.length - 1] + length);
  return starts;
}

export function chunked<Some extends Chunk>(parts: readonly Some[]): Chunked<Some> {
  const chunks = parts.filter((chunk) => chunkLength(chunk) > 0);
  return { chunks, starts: startsOf(chunks.map(chunkLength)) };
}

/** The position of the last item that is at most `value`, in an ascending list; -1 if there is none. */
export function lastAtMost(ascending: ArrayLike<number>, value: number): number {
  let [low, high] = [0, ascending.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (ascending[middle] <= value) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/** The chunk that holds a row, and the row's place in it. */
export function locate<Some extends Chunk>({ chunks, starts }: Chunked<Some>, row: number): [Some, number] {
  const position = lastAtMost(starts, row);
  return [chunks[position], row - starts[position]];
}

/** A view of the rows from `start` up to `end`. Nothing is copied. */
export function sliceChunked<Some extends Chunk>(all: Chunked<Some>, start: number, end: number): Chunked<Some> {
  const { chunks, starts } = all;
  const slices: Some[] = [];
  for (let position = lastAtMost(starts, start); position < chunks.length && starts[position] < end; position++) {
    const first = starts[position];
    slices.push(sliceChunk(chunks[position], Math.max(0, start - first), Math.min(end, starts[position + 1]) - first));
  }
  return chunked(slices);
}
