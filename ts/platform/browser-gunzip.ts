import { unshared } from "../pool/blocks.js";
import { partsOf } from "../read/keep-stream.js";

/** A step is inflated whole. Deflate expands at most 1,032 times, so it cannot overshoot a limit by more than 66 MB. */
const STEP_BYTES = 64 * 1024;

export function gunzip(parts: AsyncGenerator<Uint8Array>): AsyncIterable<Uint8Array> {
  const steps = new ReadableStream<BufferSource>({
    async pull(controller) {
      const { done, value } = await parts.next();
      if (done) return controller.close();
      for (let start = 0; start < value.length; start += STEP_BYTES) {
        controller.enqueue(unshared(value.subarray(start, start + STEP_BYTES)));
      }
    },
  });
  return partsOf(steps.pipeThrough(new DecompressionStream("gzip")));
}
