import type { Source } from "../table/load-table.js";
import type { SourceOptions } from "../table/source-options.js";
import type { CheckReport, Checks } from "./checks.js";

export interface CheckOptions extends SourceOptions {
  /** How many failing cells each result names. It is 10 by default. */
  examples?: number;
  /** Leaves every cell value out of the result, and the names of a dataset's files, which may hold some. */
  redact?: boolean;
}

/** Counts every rule on all rows. A table that fails is a result; only bad input is an error. */
export const check = async (source: Source, checks: Checks, options: CheckOptions = {}): Promise<CheckReport> =>
  (await import("./run-checks.js")).runChecks(source, checks, options);
