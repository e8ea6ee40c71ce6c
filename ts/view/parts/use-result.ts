import { useEffect, useState } from "preact/hooks";
import { asTabsightError, type TabsightError } from "../../errors/tabsight-error.js";

export interface Result<Value> {
  /** The latest value, which stays while the next is made. */
  value?: Value;
  error?: TabsightError;
  isPending: boolean;
}

/** Runs `work` again whenever an input changes, and cancels a run that is no longer wanted. */
export function useResult<Value>(work: (signal: AbortSignal) => Promise<Value>, inputs: unknown[]): Result<Value> {
  const [result, setResult] = useState<Result<Value>>({ isPending: true });
  useEffect(() => {
    const run = new AbortController();
    const settle = (outcome: Omit<Result<Value>, "isPending">): void => {
      if (!run.signal.aborted) setResult({ ...outcome, isPending: false });
    };
    setResult(({ value }) => ({ value, isPending: true }));
    work(run.signal).then(
      (value) => settle({ value }),
      (error) => settle({ error: asTabsightError(error) }),
    );
    return () => run.abort();
  }, inputs);
  return result;
}
