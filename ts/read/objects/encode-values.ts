// JavaScript values into Arrow's layout. Only JavaScript can see them, so these are the one row loops outside Rust.
import type { Bitmap, NumberArray, NumberChunk, TextChunk } from "../../column/chunk.js";
import { type Chunked, chunked } from "../../column/chunked.js";
import { allocateBlock } from "../../pool/blocks.js";
import type { Runner } from "../../pool/runner.js";
import { joinBytes } from "../join-bytes.js";

/** A few milliseconds of work. */
export const ROWS_PER_PAUSE = 16_384;

/** Keeps a chunk's text far below the longest string, and its bytes within 32-bit offsets. */
const MOST_CHUNK_CHARACTERS = 2 ** 24;

export const isMissing = (value: unknown): boolean =>
  value === null || value === undefined || (value instanceof Date && Number.isNaN(value.getTime()));

/** Among text, NaN is how pandas and its ports write a missing value. */
const isMissingText = (value: unknown): boolean => isMissing(value) || Number.isNaN(value);

function validityOf(
  values: ArrayLike<unknown>,
  start: number,
  end: number,
  isAbsent: (value: unknown) => boolean,
): Bitmap | undefined {
  let bytes: Uint8Array | undefined;
  for (let place = 0; place < end - start; place++) {
    if (!isAbsent(values[start + place])) continue;
    bytes ??= new Uint8Array(Math.ceil((end - start) / 8)).fill(255);
    bytes[place >>> 3] &= ~(1 << (place & 7));
  }
  return bytes && { bytes, offset: 0 };
}

export async function encodeNumbers(
  values: ArrayLike<unknown>,
  runner: Runner,
  Class: { new (buffer: ArrayBufferLike): NumberArray; BYTES_PER_ELEMENT: number },
  toNumber: (value: unknown) => number | bigint,
): Promise<Chunked<NumberChunk> & { storage: "owned" }> {
  const numbers = new Class(allocateBlock(values.length * Class.BYTES_PER_ELEMENT));
  for (let start = 0; start < values.length; start += ROWS_PER_PAUSE) {
    await runner.pause();
    const end = Math.min(values.length, start + ROWS_PER_PAUSE);
    for (let row = start; row < end; row++) if (!isMissing(values[row])) numbers[row] = toNumber(values[row]);
  }
  const validity = validityOf(values, 0, values.length, isMissing);
  return { storage: "owned", ...chunked([{ values: numbers, validity }]) };
}

export async function encodeText(
  values: ArrayLike<unknown>,
  runner: Runner,
  toText: (value: unknown) => string,
): Promise<Chunked<TextChunk>> {
  const chunks: TextChunk[] = [];
  for (let row = 0; row < values.length; ) {
    await runner.pause();
    const [start, end] = [row, Math.min(values.length, row + ROWS_PER_PAUSE)];
    const texts: string[] = [];
    for (let characters = 0; row < end && characters < MOST_CHUNK_CHARACTERS; row++) {
      const text = isMissingText(values[row]) ? "" : toText(values[row]);
      texts.push(text);
      characters += text.length;
    }
    chunks.push({ ...textChunkOf(texts), validity: validityOf(values, start, row, isMissingText) });
  }
  return chunked(chunks);
}

const utf8 = new TextEncoder();

export function textChunkOf(texts: readonly string[]): TextChunk {
  const joined = texts.join("");
  const bytes = utf8.encode(joined);
  // ASCII needs one call for the whole chunk, since each text then has as many bytes as characters.
  if (bytes.length === joined.length) return packed(texts, [bytes]);
  const offsets = new Int32Array(texts.length + 1);
  const room = new Uint8Array(joined.length * 3);
  for (const [place, text] of texts.entries()) {
    offsets[place + 1] = offsets[place] + utf8.encodeInto(text, room.subarray(offsets[place])).written;
  }
  return { offsets, bytes: joinBytes([room.subarray(0, offsets[texts.length])]) };
}

export function encodeBytes(values: ArrayLike<unknown>): Chunked<TextChunk> {
  const none = new Uint8Array(0);
  const cells = Array.from(values, (value) => (isMissing(value) ? none : (value as Uint8Array)));
  return chunked([{ ...packed(cells, cells), validity: validityOf(values, 0, values.length, isMissing) }]);
}

function packed(cells: readonly { length: number }[], parts: readonly Uint8Array[]): TextChunk {
  const offsets = new Int32Array(allocateBlock((cells.length + 1) * Int32Array.BYTES_PER_ELEMENT));
  for (let place = 0; place < cells.length; place++) offsets[place + 1] = offsets[place] + cells[place].length;
  return { offsets, bytes: joinBytes(parts) };
}
