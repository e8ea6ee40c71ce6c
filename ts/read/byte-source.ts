import { TabsightError } from "../errors/tabsight-error.js";
import type { KernelBytes } from "../pool/kernel.js";

/** A file's bytes, readable at any place and any number of times. An `end` past the size is cut to it. */
export interface ByteSource {
  readonly size: number;
  /** For a kernel's input: the worker reads these bytes itself where it can. */
  lazy(start: number, end: number): KernelBytes;
  /** Where the bytes lie in several blocks of memory: the range as views of them, which `lazy` would have to join. */
  views?(start: number, end: number): Uint8Array[];
  /** The result may be in shared memory or be the caller's own: see `unshared`, and never write to it. */
  read(start: number, end: number): Promise<Uint8Array>;
  /** Throws `SOURCE_CHANGED` if the file is no longer the one that was opened. */
  assertUnchanged(): Promise<void>;
  /**
   * Only where the bytes are unpacked or decoded as they are asked for, and `size` counts those so far. Resolves once
   * `size` is past `end`, or final. `read` calls it, and a caller of `lazy` or `views` must.
   */
  reach?(end: number): Promise<void>;
}

export const sourceChanged = (name: string): TabsightError =>
  new TabsightError("SOURCE_CHANGED", `${name} changed while it was being read. Open it again once it is complete.`);

export function memorySource(bytes: Uint8Array): ByteSource {
  return {
    size: bytes.length,
    lazy: (start, end) => bytes.subarray(start, end),
    read: async (start, end) => bytes.subarray(start, end),
    assertUnchanged: async () => {},
  };
}

/** How the platform refuses a File that was changed, moved or deleted after it was chosen. */
const STALE_FILE_ERRORS = ["NotReadableError", "NotFoundError"];

export async function blobBytes(blob: Blob, name = "The file"): Promise<Uint8Array> {
  try {
    return new Uint8Array(await blob.arrayBuffer());
  } catch (error) {
    throw error instanceof DOMException && STALE_FILE_ERRORS.includes(error.name) ? sourceChanged(name) : error;
  }
}

export function blobSource(blob: Blob): ByteSource {
  const read = (start: number, end: number): Promise<Uint8Array> =>
    blobBytes(blob.slice(start, end), (blob as File).name);
  return {
    size: blob.size,
    lazy: (start, end) => blob.slice(start, end),
    read,
    assertUnchanged: async () => void (await read(0, 1)),
  };
}
