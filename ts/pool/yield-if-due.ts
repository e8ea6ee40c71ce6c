import { platform } from "#platform";

const SLICE_MILLISECONDS = 10;

let sliceEnd = 0;
let pending: Promise<void> | undefined;

/** Lets the page paint, and a cancel arrive, once the calling thread has worked for a slice. */
export function yieldIfDue(): Promise<void> | undefined {
  if (performance.now() < sliceEnd) return undefined;
  pending ??= platform.nextTask().then(() => {
    sliceEnd = performance.now() + SLICE_MILLISECONDS;
    pending = undefined;
  });
  return pending;
}
