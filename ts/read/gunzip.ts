import { platform } from "#platform";
import { messageOf, TabsightError } from "../errors/tabsight-error.js";
import type { ByteSource } from "./byte-source.js";
import { GrowingSource } from "./growing-source.js";
import type { ReadRequest } from "./raw-table.js";

const READ_BYTES = 2 ** 20;

/** The content of a gzip file, unpacked as it is asked for. Its size is checked against the limit as it grows. */
export function gunzip(file: ByteSource, request: ReadRequest): GrowingSource {
  return new GrowingSource(inflated(file, request), request.limits);
}

async function* inflated(file: ByteSource, { runner, onFraction }: ReadRequest): AsyncGenerator<Uint8Array> {
  async function* compressed(): AsyncGenerator<Uint8Array> {
    for (let start = 0; start < file.size; start += READ_BYTES) {
      await runner.pause();
      yield await file.read(start, start + READ_BYTES);
      onFraction(Math.min(1, (start + READ_BYTES) / file.size));
    }
  }
  try {
    yield* platform.gunzip(compressed());
  } catch (cause) {
    if (cause instanceof TabsightError) throw cause;
    const message = `The gzip file is cut off or damaged (${messageOf(cause)}). Copy or download it again.`;
    throw new TabsightError("MALFORMED_FILE", message, { cause });
  }
}
