// Decodes a file in pieces, on the workers. A piece ends at a line feed, where no encoding is inside a character.
import { invalidOption } from "../../errors/option-rules.js";
import { TabsightError } from "../../errors/tabsight-error.js";
import { defineKernel, type KernelBytes } from "../../pool/kernel.js";
import type { ByteSource } from "../byte-source.js";
import { GrowingSource } from "../growing-source.js";
import type { ReadRequest } from "../raw-table.js";
import { invalidText, type Utf8Text } from "./as-utf8.js";

interface Decoded {
  encoding: string;
  text: Uint8Array;
  lineBreaks: number;
  isValid: boolean;
}

const decodeText = defineKernel<{ label: string; bytes: KernelBytes }, Decoded | undefined>("decode_text", "encoding");

const PIECE_BYTES = 4 * 2 ** 20;
/** A piece and its decoded copy must both fit in wasm's memory. */
const MOST_PIECE_BYTES = 2 ** 30;
/** How far past a piece's usual end a line feed is looked for. */
const SEARCHED_BYTES = 16 * 1024;

const LINE_FEEDS: Record<string, number[]> = { "utf-16le": [0x0a, 0], "utf-16be": [0, 0x0a] };

/** The text from `start` on, decoded as it is asked for. `pieceBytes` is even, and changes no result. */
export async function decodeFile(
  file: ByteSource,
  start: number,
  label: string,
  request: ReadRequest,
  pieceBytes: number = PIECE_BYTES,
): Promise<Utf8Text> {
  const { runner, limits } = request;
  const [known] = await Promise.all([
    runner.run(decodeText, { label: label.replace(/^latin-1$/i, "latin1"), bytes: new Uint8Array(0) }),
    file.reach?.(Infinity),
  ]);
  if (!known) throw invalidOption("read.encoding", 'an encoding, such as "windows-1252" or "shift_jis"', label);
  const encoding = known.encoding.toLowerCase();
  const cuts = await cutsIn(file, start, LINE_FEEDS[encoding] ?? [0x0a], pieceBytes);
  return { bytes: new GrowingSource(decodedPieces(file, cuts, encoding, request), limits), start: 0, encoding };
}

/** Where each piece starts, then where the last ends. */
async function cutsIn(file: ByteSource, start: number, lineFeed: number[], pieceBytes: number): Promise<number[]> {
  const cuts = [start];
  function cutAt(end: number): void {
    if (end - cuts[cuts.length - 1] > MOST_PIECE_BYTES) {
      throw new TabsightError("LIMIT_EXCEEDED", "A line of more than 1 GiB must be UTF-8. Convert the file first.");
    }
    cuts.push(end);
  }
  for (let from = start + pieceBytes; from < file.size; from += pieceBytes) {
    const window = await file.read(from, from + Math.min(pieceBytes, SEARCHED_BYTES));
    const isLineFeed = (place: number): boolean =>
      place % lineFeed.length === 0 && lineFeed.every((byte, step) => window[place + step] === byte);
    const found = window.findIndex((_, place) => isLineFeed(place));
    if (found >= 0) cutAt(from + found + lineFeed.length);
  }
  cutAt(file.size);
  return cuts;
}

async function* decodedPieces(
  file: ByteSource,
  cuts: readonly number[],
  encoding: string,
  { runner, onFraction }: ReadRequest,
): AsyncGenerator<Uint8Array> {
  const count = cuts.length - 1;
  const ahead: Promise<Decoded | undefined>[] = [];
  let line = 1;
  for (let piece = 0; piece < count; piece++) {
    for (let next = piece + ahead.length; next < Math.min(count, piece + 2 * runner.width); next++) {
      const job = runner.run(decodeText, { label: encoding, bytes: file.lazy(cuts[next], cuts[next + 1]) });
      job.catch(() => {});
      ahead.push(job);
    }
    const { text, lineBreaks, isValid } = (await ahead.shift()) as Decoded;
    line += lineBreaks;
    if (!isValid) throw invalidText(line, encoding);
    onFraction((piece + 1) / count);
    yield text;
  }
}
