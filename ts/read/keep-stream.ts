import { messageOf, TabsightError } from "../errors/tabsight-error.js";
import { allocateBlock, viewedBytes } from "../pool/blocks.js";
import { BlocksSource } from "./blocks-source.js";
import type { ByteSource } from "./byte-source.js";
import { assertWithin, type Limits } from "./limits.js";

/** A web stream, a Node stream, or any other async iterable of bytes or text. */
export type ByteStream = ReadableStream<Uint8Array | string> | AsyncIterable<Uint8Array | string>;

/** Blocks double from the first size to the last, so that a short stream stays small. */
const FIRST_BLOCK_BYTES = 64 * 1024;
const MOST_BLOCK_BYTES = 64 * 2 ** 20;

/** Reads a stream to its end, into blocks that workers can share. It stops as soon as the limit is passed. */
export async function keepStream(
  stream: ByteStream,
  { limits, signal }: { limits: Required<Limits>; signal?: AbortSignal },
): Promise<ByteSource> {
  const source = new BlocksSource();
  let block = new Uint8Array(allocateBlock(FIRST_BLOCK_BYTES));
  let filled = 0;
  try {
    for await (const part of partsOf(stream, signal)) {
      signal?.throwIfAborted();
      let rest = bytesOf(part);
      assertWithin(limits, "maxBytes", source.size + filled + rest.length);
      while (filled + rest.length > block.length) {
        const room = block.length - filled;
        block.set(rest.subarray(0, room), filled);
        source.append(block);
        block = new Uint8Array(allocateBlock(Math.min(MOST_BLOCK_BYTES, source.size)));
        [rest, filled] = [rest.subarray(room), 0];
      }
      block.set(rest, filled);
      filled += rest.length;
    }
    signal?.throwIfAborted();
  } catch (cause) {
    if (cause instanceof TabsightError) throw cause;
    const message = `The stream failed after ${source.size + filled} bytes: ${messageOf(cause)}.`;
    throw new TabsightError("READ_FAILED", message, { cause });
  }
  source.append(block.subarray(0, filled));
  return source;
}

/** Safari's streams are not iterable, and only a reader can end a read that is waiting. */
export async function* partsOf<Part>(
  stream: ReadableStream<Part> | AsyncIterable<Part>,
  signal?: AbortSignal,
): AsyncIterable<Part> {
  if (!("getReader" in stream)) return yield* stream;
  const reader = stream.getReader();
  const cancel = (): void => void reader.cancel().catch(() => {});
  signal?.addEventListener("abort", cancel);
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    signal?.removeEventListener("abort", cancel);
    cancel();
  }
}

function bytesOf(part: unknown): Uint8Array {
  if (typeof part === "string") return new TextEncoder().encode(part);
  if (ArrayBuffer.isView(part)) return viewedBytes(part);
  const message = "A stream must give bytes or text. Collect rows into an array, or Arrow batches into a table.";
  throw new TabsightError("INVALID_SOURCE", message);
}
