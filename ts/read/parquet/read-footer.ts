import { decodeText } from "../../column/cell.js";
import { TabsightError } from "../../errors/tabsight-error.js";
import type { Runner } from "../../pool/runner.js";
import type { ByteSource } from "../byte-source.js";
import { damagedParquet, encryptedParquet, parquetFailure } from "./parquet-errors.js";
import { type FooterPlan, planFooter } from "./parquet-kernels.js";

export interface ParquetFooter extends FooterPlan {
  rowCount: number;
}

const MAGIC_BYTES = 4;
/** The footer's length, then the magic. */
const TAIL_BYTES = 8;
/** Some two million column chunks, whose parsed form nearly fills wasm's memory. */
const MOST_FOOTER_BYTES = 2 ** 28;

async function tailOf(bytes: ByteSource): Promise<{ magic: string; length: number }> {
  if (bytes.size < TAIL_BYTES) return { magic: "", length: 0 };
  const tail = await bytes.read(bytes.size - TAIL_BYTES, bytes.size);
  const length = new DataView(tail.buffer, tail.byteOffset).getUint32(0, true);
  return { magic: decodeText(tail.subarray(TAIL_BYTES - MAGIC_BYTES)), length };
}

/** Text may end in the same four letters, but not after a length that fits. */
export async function endsLikeParquet(bytes: ByteSource): Promise<boolean> {
  const { magic, length } = await tailOf(bytes);
  return /^PAR[1E]$/.test(magic) && length < bytes.size;
}

/** A file's row count, its schema and, `withPlans`, where its columns lie. Only the end of the file is read. */
export async function readParquetFooter(bytes: ByteSource, runner: Runner, withPlans = true): Promise<ParquetFooter> {
  const end = bytes.size - TAIL_BYTES;
  const { magic, length } = await tailOf(bytes);
  if (magic === "PARE") throw encryptedParquet();
  if (magic !== "PAR1") throw damagedParquet("it does not end with its footer");
  if (length > end - MAGIC_BYTES) throw damagedParquet("its footer is longer than the file");
  if (length > MOST_FOOTER_BYTES) {
    throw new TabsightError("LIMIT_EXCEEDED", "The Parquet footer is over 256 MiB. Write larger row groups.");
  }
  const plan = await runner
    .run(planFooter, { bytes: await bytes.read(end - length, end), withPlans })
    .catch((error) => {
      throw parquetFailure(error, "its footer");
    });
  if (plan.groupRows.some((rows) => rows < 0)) throw damagedParquet("a row group has a negative number of rows");
  // Some writers leave the file's own count at 0, so the row groups decide.
  return { ...plan, rowCount: plan.groupRows.reduce((sum, rows) => sum + rows, 0) };
}
