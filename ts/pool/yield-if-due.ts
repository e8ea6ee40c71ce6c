import { platform } from "#platform";

/** With as many workers as cores, this thread gets only a share of one, and a slice may end several times as late. */
const SLICE_MILLISECONDS = 6;

let sliceEnd = 0;
let lastTurn: Promise<void> | undefined;

/**
 * Lets the page paint, and a cancel arrive, once the calling thread has worked for a slice. Those who wait go on in a
 * task each, since together they would make one long task.
 */
export function yieldIfDue(): Promise<void> | undefined {
  if (performance.now() < sliceEnd) return undefined;
  const turn = (lastTurn?.then(platform.nextTask) ?? platform.nextTask()).then(() => {
    sliceEnd = performance.now() + SLICE_MILLISECONDS;
    if (lastTurn === turn) lastTurn = undefined;
  });
  lastTurn = turn;
  return turn;
}
