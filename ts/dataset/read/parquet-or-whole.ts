import type { Runner } from "../../pool/runner.js";
import { assertWithin } from "../../read/limits.js";
import { endsLikeParquet, type ParquetFooter, readParquetFooter } from "../../read/parquet/read-footer.js";
import type { RawTable, ReadRequest } from "../../read/raw-table.js";
import { readBytes } from "../../read/read-bytes.js";
import type { FileBytes } from "../list/listed-file.js";

/** Files being read at once. Remote ones mostly wait. */
export const FILES_AT_ONCE = 48;

/** Most footers fit in this, and then cost one request. */
const TAIL_BYTES = 64 * 1024;

/** The footer, if the file is Parquet. Only its end is read. */
export async function parquetFooterOf(
  bytes: FileBytes,
  runner: Runner,
  withPlans: boolean,
): Promise<ParquetFooter | undefined> {
  await bytes.prefetch?.([[Math.max(0, bytes.size - TAIL_BYTES), bytes.size]]);
  return (await endsLikeParquet(bytes)) ? readParquetFooter(bytes, runner, withPlans) : undefined;
}

/** A file of another format, which has no footer to go by. */
export async function readWhole(bytes: FileBytes, request: ReadRequest): Promise<RawTable> {
  assertWithin(request.limits, "maxBytes", bytes.size);
  await bytes.prefetch?.([[0, bytes.size]]);
  return readBytes(bytes, request);
}
