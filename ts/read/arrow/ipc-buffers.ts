import { CompressionType } from "apache-arrow/fb/compression-type";
import type { RecordBatch } from "apache-arrow/ipc/metadata/message";
import { TabsightError } from "../../errors/tabsight-error.js";
import { allocateBlock } from "../../pool/blocks.js";
import { defineKernel } from "../../pool/kernel.js";
import type { Runner } from "../../pool/runner.js";
import type { ByteSource } from "../byte-source.js";
import type { PlacedMessage } from "./ipc-messages.js";
import { damagedArrow } from "./ipc-metadata.js";

const decompress = defineKernel<{ codec: "lz4" | "zstd"; bytes: Uint8Array; length: number }, Uint8Array>(
  "decompress",
  "arrow",
);

/** A larger body is read buffer by buffer, since one typed array cannot hold every size. */
const MOST_BLOCK_BYTES = 2 ** 28;
/** It has to fit in wasm's memory beside its compressed form. */
const MOST_DECOMPRESSED_BYTES = 2 ** 30;
const ALIGNMENT = 8;
const NOT_COMPRESSED = -1;

/** The buffers of one batch as they are stored: views of a block that workers share, or of the caller's own bytes. */
export async function readBuffers(
  bytes: ByteSource,
  { bodyStart, bodyLength }: PlacedMessage,
  batch: RecordBatch,
): Promise<Uint8Array[]> {
  if (batch.buffers.some(({ offset, length }) => offset < 0 || length < 0 || offset + length > bodyLength)) {
    throw damagedArrow("a buffer lies outside its batch");
  }
  const body = bodyLength <= MOST_BLOCK_BYTES ? await bytes.read(bodyStart, bodyStart + bodyLength) : undefined;
  const buffers = await Promise.all(
    batch.buffers.map(({ offset, length }) => {
      const start = bodyStart + offset;
      return body?.subarray(offset, offset + length) ?? bytes.read(start, start + length);
    }),
  );
  return batch.compression ? buffers : buffers.map(aligned);
}

function aligned(buffer: Uint8Array): Uint8Array {
  if (buffer.byteOffset % ALIGNMENT === 0) return buffer;
  const copy = new Uint8Array(allocateBlock(buffer.length));
  copy.set(buffer);
  return copy;
}

/** The size that a compressed buffer declares in its first eight bytes. */
export function declaredSize(buffer: Uint8Array): number {
  if (buffer.length === 0) return 0;
  const view = new DataView(buffer.buffer, buffer.byteOffset, buffer.length);
  const size = buffer.length < 8 ? Number.NaN : Number(view.getBigInt64(0, true));
  if (!(size >= NOT_COMPRESSED)) throw damagedArrow("a compressed buffer has no size");
  if (size <= MOST_DECOMPRESSED_BYTES) return size;
  const message = `One column of one batch declares ${size} bytes, and at most 1 GiB can be decompressed. Write the file in smaller batches, or without compression.`;
  throw new TabsightError("LIMIT_EXCEEDED", message);
}

export async function decompressed(buffer: Uint8Array, batch: RecordBatch, runner: Runner): Promise<Uint8Array> {
  const [length, bytes] = [declaredSize(buffer), buffer.subarray(8)];
  if (length <= 0) return aligned(length === 0 ? new Uint8Array(0) : bytes);
  const codec = batch.compression?.type === CompressionType.ZSTD ? "zstd" : "lz4";
  return runner.run(decompress, { codec, bytes, length }).catch((error: TabsightError) => {
    throw error.code === "MALFORMED_FILE" ? damagedArrow(error.message) : error;
  });
}
