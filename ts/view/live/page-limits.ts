import type { Limits } from "../../read/limits.js";

const GIB = 2 ** 30;
/** A profile takes up to twice the file's size, and a tab is ended well before it has all the device's memory. */
const SHARE_OF_MEMORY = 1 / 4;
const MOST_BYTES = 2 * GIB;

/** The largest input that this device's tab survives. iOS tells nothing of its memory, and ends a tab near 600 MB. */
export function pageLimits(): Limits {
  const { deviceMemory = matchMedia("(pointer: coarse)").matches ? 1 : 8 } = navigator as { deviceMemory?: number };
  return { maxBytes: Math.min(MOST_BYTES, deviceMemory * GIB * SHARE_OF_MEMORY) };
}
