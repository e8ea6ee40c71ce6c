import { isFunction, objectOf, type Rules, rule, wholeNumberIn } from "../errors/option-rules.js";
import { LIMIT_RULES, type Limits } from "../read/limits.js";
import { READ_RULES, type ReadOptions } from "../read/read-options.js";
import type { ColumnCard } from "../report/report.js";

export interface Progress {
  stage: "read" | "index" | "detect" | "clean" | "done";
  /** Of the whole call, from 0 to 1. It never goes down. */
  fraction: number;
  /** Cards finished since the last call. Their roles are provisional. */
  cards?: ColumnCard[];
  /** The pass that has just finished. */
  pass?: string;
}

/** What every call that takes a source takes. */
export interface SourceOptions {
  read?: ReadOptions;
  limits?: Limits;
  /** The pool's size. 0 runs on the calling thread. */
  workers?: number;
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

const MOST_WORKERS = 256;

export const SOURCE_RULES: Rules<SourceOptions> = {
  read: objectOf(READ_RULES),
  limits: objectOf(LIMIT_RULES),
  workers: wholeNumberIn(0, MOST_WORKERS),
  signal: rule("an AbortSignal", (value) => typeof (value as AbortSignal | null)?.addEventListener === "function"),
  onProgress: isFunction,
};
