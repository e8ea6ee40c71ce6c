import { platform } from "#platform";
import { TabsightError } from "../errors/tabsight-error.js";
import { viewedBytes } from "../pool/blocks.js";
import { type ArrowTable, isArrowTable, readArrowTable } from "./arrow/read-arrow-table.js";
import { type ByteSource, blobSource, memorySource } from "./byte-source.js";
import { fetchResponse, responseBody } from "./fetch-response.js";
import { type ByteStream, keepStream } from "./keep-stream.js";
import { assertWithin, type Limits } from "./limits.js";
import type { RawTable, ReadRequest } from "./raw-table.js";
import { readBytes } from "./read-bytes.js";

/** A source that can be read any number of times. */
export interface OpenedSource {
  read(request: ReadRequest): Promise<RawTable>;
}

/** The key under which an object, such as a dataset, carries its own way of being read. */
export const OPENED_SOURCE: unique symbol = Symbol.for("tabsight.openedSource");

export type ColumnObject = Record<string, ArrayLike<unknown>> | ReadonlyMap<string, ArrayLike<unknown>>;

/** The bytes of one file. A string is only ever a path. */
export type FileSource = string | URL | ArrayBufferLike | ArrayBufferView | Blob | Response | ByteStream;

export type Source =
  FileSource | ArrowTable | readonly object[] | ColumnObject | { readonly [OPENED_SOURCE]: OpenedSource };

export interface OpenOptions {
  limits: Required<Limits>;
  signal?: AbortSignal;
}

export async function openSource(source: Source, options: OpenOptions): Promise<OpenedSource> {
  if (isFileSource(source)) {
    const bytes = await openBytes(source, options);
    return { read: (request) => readBytes(bytes, request) };
  }
  if (typeof source !== "object" || source === null || source instanceof Promise) throw notASource(source);
  if (OPENED_SOURCE in source) return source[OPENED_SOURCE];
  if (isArrowTable(source)) return { read: async (request) => readArrowTable(source, request) };
  const { openObjects } = await import("./objects/open-objects.js");
  return openObjects(source);
}

/** A file's bytes, however they arrive. A stream is read to its end and kept. */
async function openBytes(source: FileSource, options: OpenOptions): Promise<ByteSource> {
  const opened = await bytesOrStream(source, options);
  const bytes = "lazy" in opened ? opened : await keepStream(opened, options);
  assertWithin(options.limits, "maxBytes", bytes.size);
  return bytes;
}

async function bytesOrStream(source: FileSource, { signal }: OpenOptions): Promise<ByteSource | ByteStream> {
  if (typeof source === "string") return platform.openFile(source);
  if (source instanceof URL) {
    return source.protocol === "file:" ? platform.openFile(source) : responseBody(await fetchResponse(source, signal));
  }
  if (ArrayBuffer.isView(source)) return memorySource(viewedBytes(source));
  if (isBuffer(source)) return memorySource(new Uint8Array(source));
  if (isBlob(source)) return blobSource(source);
  return isResponse(source) ? responseBody(source) : source;
}

// By tag and not by class, so that values from another frame or realm are recognised.
const hasTag = (value: unknown, ...tags: string[]): boolean => tags.includes(Object(value)[Symbol.toStringTag]);
const isBuffer = (value: unknown): value is ArrayBufferLike => hasTag(value, "ArrayBuffer", "SharedArrayBuffer");
const isBlob = (value: unknown): value is Blob => hasTag(value, "Blob", "File");
const isResponse = (value: unknown): value is Response => hasTag(value, "Response");

function isFileSource(source: unknown): source is FileSource {
  if (typeof source === "string" || source instanceof URL || ArrayBuffer.isView(source)) return true;
  const isStream = hasTag(source, "ReadableStream") || Symbol.asyncIterator in Object(source);
  return isStream || isBuffer(source) || isBlob(source) || isResponse(source);
}

function notASource(source: unknown): TabsightError {
  const advice =
    source instanceof Promise
      ? "A promise is not a source: await it first."
      : `${String(source)} is not a source. Pass a path, a URL object, a File, a Response, a stream, bytes, an Arrow table, an array of rows or an object of columns.`;
  return new TabsightError("INVALID_SOURCE", advice);
}
