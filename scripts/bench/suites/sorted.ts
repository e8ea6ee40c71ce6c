import type { Timing } from "../bench.js";
import { lookUps } from "../contender.js";
import { type Suite, within } from "../suite.js";

/** A cost that grew with the rows would be 10 and 100 times higher. This leaves room for cache misses. */
const SAME_COST = 2;

export const sortedLookUps: Suite = {
  name: "sorted",
  title: "Look-ups on a sorted column",
  async *run(bench) {
    for (const how of ["scan", "sort", "setSorted"] as const) {
      const time = (rows: number): Promise<Timing> =>
        bench.time(lookUps, { rows: bench.rows(rows), how, rounds: 10_000 }, bench.callsForShortWork);
      const shortest = { ...(await time(100_000)), label: "100,000 rows" };
      for (const millions of [1, 10]) {
        yield within(
          `30,000 look-ups after ${how}, ${millions}M rows`,
          await time(millions * 1e6),
          shortest,
          SAME_COST,
        );
      }
    }
  },
};
