import type { Frame } from "../../frame/frame.js";
import type { PassResult } from "../detector.js";
import { sampleBasis } from "../evidence.js";

/**
 * The coverage of a pass that screens on the sample and recounts on all rows. It is `capped` where any count whose name
 * ends in `LeftOut` is above 0; those that are 0 are not listed.
 */
export function screenedCoverage(frame: Frame, counts: Record<string, number>): PassResult["coverage"] {
  const listed = Object.entries(counts).filter(([name, count]) => count > 0 || !name.endsWith("LeftOut"));
  const isCapped = listed.some(([name]) => name.endsWith("LeftOut"));
  return {
    status: isCapped ? "capped" : sampleBasis(frame),
    counts: { rowsScreened: frame.sampleRows.length, ...Object.fromEntries(listed) },
  };
}

export const beyond = (count: number, most: number): number => Math.max(0, count - most);
