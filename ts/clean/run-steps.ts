import { type Call, partOf } from "../table/call.js";
import { loadTable, type Source } from "../table/load-table.js";
import type { TableData } from "../table/table-data.js";
import type { Audit } from "./audit/audit.js";
import { castColumns } from "./cast/cast-columns.js";
import type { CleanOptions } from "./clean-options.js";
import { finishWork } from "./finish-work.js";
import { renameColumns } from "./names/rename-columns.js";
import { impute } from "./numbers/impute.js";
import { handleOutliers } from "./numbers/outliers.js";
import { notePlaceholders } from "./numbers/placeholders.js";
import { dropRows } from "./rows/drop-rows.js";
import { findDuplicates } from "./rows/find-duplicates.js";
import { findEmpty } from "./rows/find-empty.js";
import { startWork } from "./start-work.js";
import { scrubText } from "./text/scrub-text.js";
import type { Stage } from "./work.js";

/** Rows are marked by two stages and taken out by a third, so that every column is copied once at most. */
const STAGES: Record<string, Stage> = {
  rename: renameColumns,
  text: scrubText,
  empty: findEmpty,
  cast: castColumns,
  placeholders: notePlaceholders,
  duplicates: findDuplicates,
  drop: dropRows,
  impute,
  outliers: handleOutliers,
};

/** Where reading usually ends, as a share of the time. */
const READ_UNTIL = 0.4;

export async function runSteps(
  source: Source,
  options: CleanOptions,
  call: Call,
): Promise<{ data: TableData; audit: Audit }> {
  const timings: Record<string, number> = {};
  async function timed<Result>(stage: string, run: () => Promise<Result>): Promise<Result> {
    const start = performance.now();
    const result = await run();
    timings[stage] = (performance.now() - start) / 1000;
    return result;
  }

  const read = (): Promise<TableData> => loadTable(source, partOf(call, 0, READ_UNTIL), true);
  let work = await timed("read", async () => startWork(await read(), options, call.runner));
  const { progress } = partOf(call, READ_UNTIL, 1);
  const stages = Object.entries(STAGES);
  for (const [position, [name, stage]] of stages.entries()) {
    progress({ stage: "clean", fraction: position / stages.length });
    work = await timed(name, async () => stage(work));
  }
  const { data, audit } = await finishWork(work);
  return { data, audit: options.timings ? { ...audit, timings } : audit };
}
