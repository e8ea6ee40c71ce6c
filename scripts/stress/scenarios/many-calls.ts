import { median, range } from "d3-array";
import { profile } from "../../../ts/index.js";
import { after, outcomeOf, unlessOneOf } from "../outcome.js";
import { sampleCsv } from "../sample-table.js";
import type { Scenario } from "../scenario.js";

/** Growth from the second quarter of the run to the last. The process's size moves with the allocator's mood. */
const MOST_GROWTH_MB = { heapUsed: 3, external: 8, rss: 48 };

export const inARow: Scenario = {
  name: "in-a-row",
  title: "1,000 profiles in a row keep memory flat",
  nodeFlags: ["--expose-gc"],
  async *run({ quick }) {
    const calls = quick ? 60 : 1000;
    const readings: NodeJS.MemoryUsage[] = [];
    for (let call = 1; call <= calls; call++) {
      // Another table each time, so that a cache keyed by content would grow.
      const outcome = await outcomeOf(profile(sampleCsv(300, call), { workers: call % 2 ? 0 : 2 }));
      yield* after(`call ${call}`, outcome.fault ?? outcome.message);
      if (call % (calls / 20) > 0) continue;
      globalThis.gc?.();
      readings.push(process.memoryUsage());
    }
    for (const part of ["heapUsed", "external", "rss"] as const) {
      const [early, late] = [readings.slice(5, 10), readings.slice(15)].map((some) => median(some, (one) => one[part]));
      const growth = (Number(late) - Number(early)) / 1e6;
      if (growth > MOST_GROWTH_MB[part]) yield `${part} grew by ${growth.toFixed(1)} MB`;
    }
  },
};

export const atOnce: Scenario = {
  name: "at-once",
  title: "32 calls at once each equal their solo result",
  async *run({ quick }) {
    const calls = range(32).map((call) => {
      const table = sampleCsv((quick ? 300 : 3000) * (1 + (call % 5)), call);
      const options = { workers: call % 4, budget: call % 3 ? "standard" : "quick" } as const;
      return () => outcomeOf(profile(table, options));
    });
    const together = await Promise.all(calls.map((call) => call()));
    for (const [at, call] of calls.entries()) yield* after(`call ${at}`, unlessOneOf(together[at], [], await call()));
  },
};
