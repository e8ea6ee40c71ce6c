import { messageOf, TabsightError } from "../errors/tabsight-error.js";
import { unshared } from "../pool/blocks.js";
import type { ByteSource } from "./byte-source.js";
import { keepStream } from "./keep-stream.js";
import type { ReadRequest } from "./raw-table.js";

/** Deflate expands at most 1,032 times, so one step cannot overshoot `maxBytes` by more than 66 MB. */
const STEP_BYTES = 64 * 1024;

/** The content of a gzip file. Its size is checked against the limit as it grows. */
export async function gunzip(bytes: ByteSource, { limits, runner }: ReadRequest): Promise<ByteSource> {
  let position = 0;
  const compressed = new ReadableStream<BufferSource>({
    async pull(controller) {
      await runner.pause();
      if (position >= bytes.size) return controller.close();
      controller.enqueue(unshared(await bytes.read(position, position + STEP_BYTES)));
      position += STEP_BYTES;
    },
  });
  try {
    return await keepStream(compressed.pipeThrough(new DecompressionStream("gzip")), { limits });
  } catch (error) {
    if (!(error instanceof TabsightError) || error.code !== "READ_FAILED") throw error;
    const message = `The gzip file is cut off or damaged (${messageOf(error.cause)}). Copy or download it again.`;
    throw new TabsightError("MALFORMED_FILE", message, { cause: error.cause });
  }
}
