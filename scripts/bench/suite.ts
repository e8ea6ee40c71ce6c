import type { Bench } from "./bench.js";

export interface Figure {
  label: string;
  value: number;
  unit: "seconds" | "bytes";
}

/** Two figures from one run, and their ratio. */
export interface Result {
  work: string;
  ours: Figure;
  against: Figure;
  ratio: number;
  /** `faster` is theirs over ours, so more is better. `within` is ours over the yardstick, so less is. */
  sense: "faster" | "within";
  goal?: number;
  note?: string;
}

/** A group of measurements. A new one is a file in suites/ and a line in suites/suites.ts. */
export interface Suite {
  name: string;
  title: string;
  /** Too long or too large to run unless it is named. */
  optIn?: boolean;
  run(bench: Bench): AsyncIterable<Result>;
}

export const faster = (work: string, ours: Figure, against: Figure, goal?: number): Result => ({
  work,
  ours,
  against,
  ratio: against.value / ours.value,
  sense: "faster",
  goal,
});

export const within = (work: string, ours: Figure, against: Figure, goal?: number): Result => ({
  ...faster(work, ours, against, goal),
  ratio: ours.value / against.value,
  sense: "within",
});

export const meetsGoal = ({ ratio, sense, goal }: Result): boolean =>
  goal === undefined || (sense === "faster" ? ratio >= goal : ratio <= goal);
