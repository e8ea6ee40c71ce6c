// What every public call shares: its runner, its limits, its progress, and one class of error.
import { checkOptions, type Rules } from "../errors/option-rules.js";
import { asTabsightError } from "../errors/tabsight-error.js";
import { withoutUndefined } from "../errors/without-undefined.js";
import { Runner } from "../pool/runner.js";
import { DEFAULT_LIMITS, type Limits } from "../read/limits.js";
import type { Progress, SourceOptions } from "./source-options.js";

export interface Call {
  readonly options: SourceOptions;
  readonly limits: Required<Limits>;
  readonly runner: Runner;
  progress(update: Progress): void;
}

/** Checks the options, runs `work`, and leaves nothing running however it ends. */
export async function runCall<Options extends SourceOptions, Result>(
  options: Options,
  rules: Rules<Options>,
  work: (call: Call) => Promise<Result>,
): Promise<Result> {
  checkOptions(options, rules);
  const limits = { ...DEFAULT_LIMITS, ...withoutUndefined(options.limits ?? {}) };
  const runner = new Runner(options.workers, options.signal);
  let fraction = 0;
  let isOver = false;
  const progress = (update: Progress): void => {
    fraction = Math.min(1, Math.max(fraction, update.fraction));
    if (!isOver) options.onProgress?.({ ...update, fraction });
  };
  try {
    const result = await runner.complete(() => work({ options, limits, runner, progress }));
    progress({ stage: "done", fraction: 1 });
    return result;
  } catch (error) {
    throw asTabsightError(error);
  } finally {
    isOver = true;
  }
}

/** The same call, with its progress from 0 to 1 mapped onto a part of the whole. */
export const partOf = (call: Call, from: number, to: number): Call => ({
  ...call,
  progress: (update) => call.progress({ ...update, fraction: from + (to - from) * update.fraction }),
});
