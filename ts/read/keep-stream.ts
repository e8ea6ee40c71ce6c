import { lastAtMost } from "../column/chunked.js";
import { messageOf, TabsightError } from "../errors/tabsight-error.js";
import { allocateBlock } from "../pool/blocks.js";
import type { ByteSource } from "./byte-source.js";
import { joinBytes } from "./join-bytes.js";
import { assertWithin, type Limits } from "./limits.js";

/** A web stream, a Node stream, or any other async iterable of bytes or text. */
export type ByteStream = ReadableStream<Uint8Array | string> | AsyncIterable<Uint8Array | string>;

/** Blocks double from the first size to the last, so that a short stream stays small and few reads span two blocks. */
const FIRST_BLOCK_BYTES = 64 * 1024;
const MOST_BLOCK_BYTES = 64 * 2 ** 20;

/** Reads a stream to its end, into blocks that workers can share. It stops as soon as the limit is passed. */
export async function keepStream(
  stream: ByteStream,
  { limits, signal }: { limits: Required<Limits>; signal?: AbortSignal },
): Promise<ByteSource> {
  const blocks: Uint8Array[] = [];
  const starts: number[] = [];
  let size = 0;
  let free: Uint8Array = new Uint8Array(0);
  try {
    for await (const part of partsOf(stream, signal)) {
      signal?.throwIfAborted();
      let bytes = bytesOf(part);
      assertWithin(limits, "maxBytes", size + bytes.length);
      while (bytes.length > 0) {
        if (free.length === 0) {
          free = new Uint8Array(allocateBlock(Math.min(MOST_BLOCK_BYTES, Math.max(FIRST_BLOCK_BYTES, size))));
          blocks.push(free);
          starts.push(size);
        }
        const count = Math.min(free.length, bytes.length);
        free.set(bytes.subarray(0, count));
        [free, bytes, size] = [free.subarray(count), bytes.subarray(count), size + count];
      }
    }
    signal?.throwIfAborted();
  } catch (cause) {
    if (cause instanceof TabsightError) throw cause;
    throw new TabsightError("READ_FAILED", `The stream failed after ${size} bytes: ${messageOf(cause)}.`, { cause });
  }
  return blockSource(blocks, starts, size);
}

/** Safari's streams are not iterable, and only a reader can end a read that is waiting. */
async function* partsOf(stream: ByteStream, signal?: AbortSignal): AsyncIterable<unknown> {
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
  if (ArrayBuffer.isView(part)) return new Uint8Array(part.buffer, part.byteOffset, part.byteLength);
  const message = "A stream must give bytes or text. Collect rows into an array, or Arrow batches into a table.";
  throw new TabsightError("INVALID_SOURCE", message);
}

function blockSource(blocks: Uint8Array[], starts: number[], size: number): ByteSource {
  function range(start: number, wantedEnd: number): Uint8Array {
    const end = Math.min(wantedEnd, size);
    if (start >= end) return new Uint8Array(0);
    const [first, last] = [lastAtMost(starts, start), lastAtMost(starts, end - 1)];
    const partOf = (block: number): Uint8Array =>
      blocks[block].subarray(Math.max(0, start - starts[block]), end - starts[block]);
    if (first === last) return partOf(first);
    return joinBytes(Array.from({ length: last - first + 1 }, (_, step) => partOf(first + step)));
  }
  return { size, lazy: range, read: async (start, end) => range(start, end), assertUnchanged: async () => {} };
}
