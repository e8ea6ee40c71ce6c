import { type Checks, check, clean, compare, profile, type Source, toHtml } from "../../../ts/index.js";

/** Whole jobs, from a file to what a user keeps. */
export const TASKS = {
  html: async (source: Source) => toHtml(await profile(source)),
  csv: async (source: Source) => (await clean(source)).table.toCsv(),
  parquet: async (source: Source) => (await clean(source)).table.toParquet(),
  compare: (source: Source) => compare(source, source),
  check: (source: Source, checks: Checks) => check(source, checks),
};

export interface TaskJob {
  path: string;
  task: keyof typeof TASKS;
  checks: Checks;
}
