import { closeSync, createReadStream, openSync, readSync, type Stats, statSync } from "node:fs";
import { type FileHandle, open } from "node:fs/promises";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { messageOf, TabsightError } from "../errors/tabsight-error.js";
import { allocateBlock } from "../pool/blocks.js";
import type { LazyBytes } from "../pool/kernel.js";
import { type ByteSource, sourceChanged } from "../read/byte-source.js";

/** One read call takes at most 2 GiB. */
const MOST_READ_BYTES = 2 ** 30;

export function fileError(path: string, cause: unknown): TabsightError {
  if (cause instanceof TabsightError) return cause;
  return (cause as NodeJS.ErrnoException).code === "ENOENT"
    ? new TabsightError("FILE_NOT_FOUND", `There is no file at ${path}. ${adviceOnPath(path)}`, { cause })
    : new TabsightError("READ_FAILED", `Could not read ${path}: ${messageOf(cause)}.`, { cause });
}

const adviceOnPath = (path: string): string =>
  /^https?:/i.test(path) ? "A string is only ever a path: to fetch it, pass a URL object." : "Check the path.";

function readInto(bytes: Uint8Array, path: string, start: number): Uint8Array {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, "r");
    for (let filled = 0; filled < bytes.length; ) {
      const count = readSync(
        descriptor,
        bytes,
        filled,
        Math.min(bytes.length - filled, MOST_READ_BYTES),
        start + filled,
      );
      if (count === 0) throw sourceChanged(path);
      filled += count;
    }
    return bytes;
  } catch (error) {
    throw fileError(path, error);
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** A longer range is read in pieces of this size on Node's own threads, which share the cost of its fresh pages. */
const PIECE_BYTES = 4 * 2 ** 20;

/** Reads that overlap in time share one descriptor. */
function rangeReader(path: string): (start: number, end: number) => Promise<Uint8Array> {
  let handle: Promise<FileHandle> | undefined;
  let readers = 0;
  async function fill(file: FileHandle, piece: Uint8Array, start: number): Promise<void> {
    const { bytesRead } = await file.read(piece, 0, piece.length, start);
    if (bytesRead === 0) throw sourceChanged(path);
    if (bytesRead < piece.length) await fill(file, piece.subarray(bytesRead), start + bytesRead);
  }
  return async (start, end) => {
    const bytes = new Uint8Array(allocateBlock(end - start));
    if (bytes.length <= PIECE_BYTES / 4) return readInto(bytes, path, start);
    handle ??= open(path, "r");
    const opening = handle;
    readers++;
    try {
      const file = await opening;
      const offsets = Array.from({ length: Math.ceil(bytes.length / PIECE_BYTES) }, (_, piece) => piece * PIECE_BYTES);
      await Promise.all(offsets.map((at) => fill(file, bytes.subarray(at, at + PIECE_BYTES), start + at)));
      return bytes;
    } catch (error) {
      throw fileError(path, error);
    } finally {
      if (--readers === 0) {
        handle = undefined;
        await opening.then((file) => file.close()).catch(() => {});
      }
    }
  };
}

const MOST_SCRATCH_BYTES = 16 * 2 ** 20;
let scratch = new Uint8Array(0);

/** Reads into `scratch` where allowed: fresh pages for each block of a file would cost as much as the read itself. */
export async function readLazyBytes(bytes: LazyBytes, mayReuse: boolean): Promise<Uint8Array> {
  if (bytes instanceof Blob) return new Uint8Array(await bytes.arrayBuffer());
  const length = bytes.end - bytes.start;
  if (!mayReuse || length > MOST_SCRATCH_BYTES) return readInto(new Uint8Array(length), bytes.filePath, bytes.start);
  if (scratch.length < length) scratch = new Uint8Array(MOST_SCRATCH_BYTES);
  return readInto(scratch.subarray(0, length), bytes.filePath, bytes.start);
}

export async function openFile(location: string | URL): Promise<ByteSource | AsyncIterable<Uint8Array>> {
  const path = typeof location === "string" ? location : fileURLToPath(location);
  // Workers may read after the caller has changed its folder.
  const filePath = resolve(path);
  const stat = (): Stats => {
    try {
      return statSync(filePath);
    } catch (error) {
      throw fileError(path, error);
    }
  };
  const opened = stat();
  if (opened.isDirectory()) {
    throw new TabsightError("INVALID_SOURCE", `${path} is a folder. Open it with openDataset, or name a file in it.`);
  }
  // A pipe has no size and can be read only once.
  if (!opened.isFile()) return createReadStream(filePath);
  const { size } = opened;
  const readRange = rangeReader(filePath);
  return {
    size,
    lazy: (start, end) => ({ filePath, start, end: Math.min(end, size) }),
    read: (start, end) => readRange(start, Math.min(end, size)),
    async assertUnchanged() {
      const now = stat();
      if (now.size !== size || now.mtimeMs !== opened.mtimeMs || now.ino !== opened.ino) throw sourceChanged(path);
    },
  };
}
