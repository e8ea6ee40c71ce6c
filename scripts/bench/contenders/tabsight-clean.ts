import { writeFile } from "node:fs/promises";
import { clean } from "../../../ts/clean/clean.js";
import type { CleanOptions } from "../../../ts/clean/clean-options.js";
import { reportTimings } from "./timing.js";

export interface CleanJob {
  path: string;
  /** With every step named, on or off. */
  options: CleanOptions;
  /** Where to write the result as Parquet, in a run whose time does not count. */
  saveAs?: string;
}

await reportTimings(({ path, options, saveAs }: CleanJob) => async () => {
  const { table } = await clean(path, options);
  if (saveAs) await writeFile(saveAs, (await table.toParquet()).stream());
  table.close();
});
