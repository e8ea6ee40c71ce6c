import { readFileSync } from "node:fs";
import type { Table as ArrowTable } from "apache-arrow";
import { openTable, type ProfileOptions, profile, toDigest, toHtml, toMarkdown } from "../../../ts/index.js";
import { reportTimings } from "./timing.js";

const RENDERERS = { json: JSON.stringify, markdown: toMarkdown, digest: toDigest, html: toHtml };

export interface ProfileJob {
  path: string;
  options?: ProfileOptions;
  /** Time only reading the file, or only rendering its report. */
  only?: "read" | keyof typeof RENDERERS;
  /** The Arrow file is in memory before the clock starts, cut into batches of at most this many rows. */
  batchRows?: number;
}

async function loadArrow(path: string, batchRows: number): Promise<ArrowTable> {
  const { Table, tableFromIPC } = await import("apache-arrow");
  const batches = tableFromIPC(readFileSync(path)).batches.flatMap((batch) =>
    Array.from({ length: Math.ceil(batch.numRows / batchRows) }, (_, at) =>
      batch.slice(at * batchRows, Math.min(batch.numRows, (at + 1) * batchRows)),
    ),
  );
  return new Table(batches);
}

await reportTimings(async ({ path, options, only, batchRows }: ProfileJob) => {
  const source = batchRows ? await loadArrow(path, batchRows) : path;
  if (only === undefined) return () => profile(source, options);
  if (only === "read") return async () => (await openTable(source, options)).close();
  const report = await profile(source, options);
  return () => RENDERERS[only](report);
});
