import type { PassContext, PassResult } from "../detector.js";
import { sampleBasis } from "../evidence.js";

/** The coverage of a search of the sample. A count whose name ends in `LeftOut` is the work of a cap. */
export function searchCoverage({ frame }: PassContext, counts: Record<string, number>): PassResult["coverage"] {
  const isCut = ([name]: [string, number]): boolean => name.endsWith("LeftOut");
  const shown = Object.entries(counts).filter((count) => count[1] > 0 || !isCut(count));
  return {
    status: shown.some(isCut) ? "capped" : sampleBasis(frame),
    counts: { rowsScreened: frame.sampleRows.length, ...Object.fromEntries(shown) },
  };
}
