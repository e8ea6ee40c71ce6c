import type { Report } from "../../report/report.js";
import type { SourceOptions } from "../../table/source-options.js";
import type { Engine } from "./load-engine.js";

/** A smaller file is done so soon that a preview would only flash. */
const PREVIEW_FROM_BYTES = 4 * 2 ** 20;
const HEAD_BYTES = 32 * 1024;
const LINE_FEED = 10;

/** A report on a large text file's first lines, whose rows are shown while the rest is read. */
export async function firstRows(engine: Engine, source: unknown, options: SourceOptions): Promise<Report | undefined> {
  if (!(source instanceof Blob) || source.size < PREVIEW_FROM_BYTES) return undefined;
  try {
    const head = new Uint8Array(await source.slice(0, HEAD_BYTES).arrayBuffer());
    return await engine.profile(head.subarray(0, head.lastIndexOf(LINE_FEED) + 1), { ...options, detectors: [] });
  } catch {
    // Only text can be read by its start. A real fault is reported by the read of the whole.
    return undefined;
  }
}
