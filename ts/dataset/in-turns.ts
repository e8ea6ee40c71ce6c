export type InTurn = <Result>(work: () => Promise<Result>) => Promise<Result>;

/** Runs at most `width` pieces of work at once, in the order in which they are given. */
export function inTurns(width: number): InTurn {
  const waiting: (() => void)[] = [];
  let [free, next] = [width, 0];
  return async (work) => {
    if (free > 0) free--;
    else await new Promise<void>((resolve) => waiting.push(resolve));
    try {
      return await work();
    } finally {
      if (next < waiting.length) waiting[next++]();
      else {
        free++;
        next = waiting.length = 0;
      }
    }
  };
}
