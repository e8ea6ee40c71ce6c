import { statSync } from "node:fs";
import { median } from "d3-array";
import type { Contender, Timings } from "./contender.js";
import { type Figure, faster, type Result } from "./suite.js";

/** The median of the warm calls. */
export interface Timing extends Figure {
  /** The first call, which also starts the engine. */
  first: number;
  /** How far the first call raised the process's peak memory. */
  growth: Figure;
}

export const sizeOf = (path: string): Figure => ({ label: "file", value: statSync(path).size, unit: "bytes" });

/** What a suite measures with. */
export class Bench {
  readonly #timings = new Map<string, Promise<Timings>>();

  constructor(
    /** Shrinks every generated table, to try the benchmark out. */
    readonly scale: number,
    readonly warmCalls: number,
  ) {}

  /** Work of a few milliseconds is noisy, so it is repeated more often. */
  get callsForShortWork(): number {
    return 10 * this.warmCalls;
  }

  rows(count: number): number {
    return Math.max(100, Math.round(count * this.scale));
  }

  /** Times a job in a process of its own: a first call, then the warm ones. Suites that ask alike share the answer. */
  async time<Job>(contender: Contender<Job>, job: Job, warmCalls = this.warmCalls): Promise<Timing> {
    const key = JSON.stringify([contender.script, job, warmCalls]);
    if (!this.#timings.has(key)) this.#timings.set(key, contender.run({ job, calls: 1 + warmCalls }));
    const { seconds, growthBytes = Number.NaN } = await (this.#timings.get(key) as Promise<Timings>);
    const [first, ...warm] = seconds;
    const { label } = contender;
    return {
      label,
      value: median(warm) ?? first,
      unit: "seconds",
      first,
      growth: { label, value: growthBytes, unit: "bytes" },
    };
  }
}

/** A race between two timings, with the ratio of their first calls beside it. */
export const race = (work: string, ours: Timing, theirs: Timing, goal?: number): Result => ({
  ...faster(work, ours, theirs, goal),
  note: `first call ${(theirs.first / ours.first).toFixed(1)}x`,
});
