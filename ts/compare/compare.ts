import { runCall } from "../table/call.js";
import type { Source } from "../table/load-table.js";
import { COMPARE_RULES, type CompareOptions } from "./compare-options.js";
import type { Comparison } from "./comparison.js";

/** What changed from one table to the next, beyond what chance explains. */
export const compare = (before: Source, after: Source, options: CompareOptions = {}): Promise<Comparison> =>
  runCall(options, COMPARE_RULES, async (call) => {
    const { compareWithin } = await import("./compare-within.js");
    return compareWithin({ before, after }, options, call);
  });
