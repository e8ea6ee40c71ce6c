import type { Runner } from "../../pool/runner.js";
import type { ByteSource } from "../../read/byte-source.js";
import { assertWithin } from "../../read/limits.js";
import { endsLikeParquet, type ParquetFooter, readParquetFooter } from "../../read/parquet/read-footer.js";
import type { RawTable, ReadRequest } from "../../read/raw-table.js";
import { readBytes } from "../../read/read-bytes.js";
import type { FileBytes } from "../list/listed-file.js";

/** Files being read at once. Remote ones mostly wait. */
export const FILES_AT_ONCE = 48;

/** Most footers fit in this, and then cost one read. A request costs more than a read from disk, and so takes more. */
const TAIL_BYTES = { remote: 64 * 1024, local: 8 * 1024 };

/** The footer, if the file is Parquet. Only its end is read. */
export async function parquetFooterOf(
  bytes: FileBytes,
  runner: Runner,
  withPlans: boolean,
): Promise<ParquetFooter | undefined> {
  const tailStart = Math.max(0, bytes.size - TAIL_BYTES[bytes.prefetch ? "remote" : "local"]);
  const tail = await bytes.read(tailStart, bytes.size);
  const withTail: ByteSource = {
    ...bytes,
    read: async (start, end) =>
      start < tailStart ? bytes.read(start, end) : tail.subarray(start - tailStart, end - tailStart),
  };
  return (await endsLikeParquet(withTail)) ? readParquetFooter(withTail, runner, withPlans) : undefined;
}

/** A file of another format, which has no footer to go by. */
export async function readWhole(bytes: FileBytes, request: ReadRequest): Promise<RawTable> {
  assertWithin(request.limits, "maxBytes", bytes.size);
  await bytes.prefetch?.([[0, bytes.size]]);
  return readBytes(bytes, request);
}
