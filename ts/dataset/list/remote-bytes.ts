import { lastAtMost } from "../../column/chunked.js";
import { TabsightError } from "../../errors/tabsight-error.js";
import { sourceChanged } from "../../read/byte-source.js";
import { joinBytes } from "../../read/join-bytes.js";
import type { ByteRange, FileBytes } from "./listed-file.js";
import { refusal, request, type Send } from "./request.js";

export interface RemoteFile {
  send: Send;
  /** Its address, with no query string. */
  place: string;
  size: number;
  etag?: string;
}

/** Ranges closer than this are fetched as one, since a request costs about as much as that many bytes do. */
const MOST_GAP_BYTES = 32 * 1024;
/** A longer range is fetched in parts at once, and a failure repeats only one. */
const PART_BYTES = 8 * 2 ** 20;
/** An error's page may be longer than a small file. */
const MOST_ERROR_BYTES = 2 ** 20;

export const plainEtag = (etag?: string | null): string | undefined => etag?.replace(/^W\/|"/g, "");

export const rangeHeader = (start: number, end: number): Record<string, string> => ({
  range: `bytes=${start}-${end - 1}`,
});

/** A file behind range requests. What has been fetched is kept for as long as this object is. */
export function remoteBytes({ send, place, size, etag }: RemoteFile): FileBytes {
  // Ascending, and none lies within another.
  let blocks: { start: number; bytes: Uint8Array }[] = [];
  let starts: number[] = [];

  function held(start: number, end: number): Uint8Array | undefined {
    if (start >= Math.min(end, size)) return new Uint8Array(0);
    const block = blocks[lastAtMost(starts, start)];
    const isHeld = block && Math.min(end, size) <= block.start + block.bytes.length;
    return isHeld ? block.bytes.subarray(start - block.start, end - block.start) : undefined;
  }

  function keep(start: number, bytes: Uint8Array): void {
    if (held(start, start + bytes.length)) return;
    const others = blocks.filter(
      (block) => block.start < start || block.start + block.bytes.length > start + bytes.length,
    );
    blocks = [...others, { start, bytes }].sort((a, b) => a.start - b.start);
    starts = blocks.map((block) => block.start);
  }

  async function fetchPart(start: number, end: number): Promise<Uint8Array> {
    const answer = await request(send, place, { headers: rangeHeader(start, end), mostBytes: size + MOST_ERROR_BYTES });
    const { status, headers, body } = answer;
    if (status !== 200 && status !== 206 && status !== 416) throw refusal(answer, place);
    const total = Number(status === 200 ? body.length : (headers.get("content-range")?.split("/")[1] ?? size));
    const isOther = etag !== undefined && (plainEtag(headers.get("etag")) ?? etag) !== etag;
    if (status === 416 || total !== size || isOther) throw sourceChanged(place);
    // A server that knows no ranges sends the whole file.
    if (status === 200) keep(0, body);
    const bytes = status === 200 ? body.subarray(start, end) : body;
    if (bytes.length === end - start) return bytes;
    throw new TabsightError("READ_FAILED", `The server sent another range of ${place} than was asked for.`);
  }

  async function prefetch(ranges: readonly ByteRange[]): Promise<void> {
    const spans = merged(ranges.filter((range) => !held(...range)).map(([start, end]) => [start, Math.min(end, size)]));
    await Promise.all(
      spans.map(async ([start, end]) => {
        const partAt = (_: unknown, part: number): Promise<Uint8Array> =>
          fetchPart(start + part * PART_BYTES, Math.min(end, start + (part + 1) * PART_BYTES));
        const parts = await Promise.all(Array.from({ length: Math.ceil((end - start) / PART_BYTES) }, partAt));
        keep(start, parts.length === 1 ? parts[0] : joinBytes(parts));
      }),
    );
  }

  const lazy = (start: number, end: number): Uint8Array => held(start, end) as Uint8Array;
  const read = (start: number, end: number): Promise<Uint8Array> =>
    prefetch([[start, end]]).then(() => lazy(start, end));
  return { size, lazy, read, prefetch, assertUnchanged: async () => {} };
}

function merged(ranges: ByteRange[]): ByteRange[] {
  const spans: [number, number][] = [];
  for (const [start, end] of ranges.sort(([a], [b]) => a - b)) {
    const last = spans.at(-1);
    if (last && start - last[1] <= MOST_GAP_BYTES) last[1] = Math.max(last[1], end);
    else spans.push([start, end]);
  }
  return spans;
}
