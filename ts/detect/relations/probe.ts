// Boosted probes: how well some columns explain another, on rows that the model never saw.
import { defineKernel } from "../../pool/kernel.js";
import type { PassContext } from "../detector.js";
import { sumOf } from "../stats/sum-of.js";
import { logExplainedTail } from "../stats/tails.js";
import { inShares } from "./message.js";
import { informativeRows, isCorrelation } from "./pairs/score.js";
import type { Screen } from "./pairs/screen.js";
import type { Task } from "./tasks.js";
import { commonLevels, isTwoValued, type KernelVariable, levelShare, type Variable } from "./variables.js";

/** Rust's `Fit`, which documents the fields. */
export interface Fit {
  rows: number;
  error: number;
  baselineError: number;
  baselineFourths: number;
  gains: Float64Array;
  residuals: Float32Array;
}

export interface ProbeTask extends Task {
  /** The target's codes, each fitted against the rest. The one code 0 fits its values. */
  levels: number[];
}

export interface Driver {
  column: string;
  /** Its share of what the model learnt. */
  share: number;
}

/** What one or several of a task's fits come to. */
export interface Verdict {
  /** The held-out rows. */
  rows: number;
  /** The share of their squared error that the model removes, against always guessing the mean. */
  explained: number;
  /** The features that it used, the most useful first. */
  drivers: { variable: Variable; share: number }[];
  logTail: number;
}

const runProbes = defineKernel<
  {
    variables: KernelVariable[];
    tasks: { target: number; features: Uint32Array; levels: Uint16Array; mostRows: number }[];
    patience: { leastGain: number; goal: number };
    predictsAll: boolean;
  },
  Fit[][]
>("run_probes");

/** The share of its target's variation from which a model is worth a finding. */
export const LEAST_EXPLAINED = 0.5;

/**
 * A brief probe stops early, and a survey of many targets also gives up on the hopeless. A thorough probe goes on, uses
 * every sampled row and predicts each of them.
 */
const EFFORTS = {
  survey: { patience: { leastGain: 0.004, goal: LEAST_EXPLAINED }, predictsAll: false },
  brief: { patience: { leastGain: 0.004, goal: 0 }, predictsAll: false },
  thorough: { patience: { leastGain: 0.0005, goal: 0 }, predictsAll: true },
};

/** A survey takes this part of the sample, unless that would leave a level few rows. */
const SURVEY_SHARE = 0.5;
const FEWEST_SURVEY_ROWS = 4096;
const FEWEST_SURVEY_LEVEL_ROWS = 200;

const FEWEST_LEVEL_ROWS = 10;

/** What to fit of a target. Numbered groups that run with another column, as a rating does, are fitted as numbers. */
export function levelsToFit({ partners }: Screen, target: Variable, most: number): number[] {
  const [strongest] = partners[target.place];
  if (!target.grouped || (target.ordered && !isTwoValued(target) && strongest && isCorrelation(strongest))) return [0];
  const levels = commonLevels(target, most);
  if (isTwoValued(target)) return [levelShare(target, 1) < 0.5 ? 1 : 2];
  return levels.filter((level, at) => at === 0 || levelShare(target, level) * target.codes.length >= FEWEST_LEVEL_ROWS);
}

/** For each task, a fit for each of its levels. */
export function probe(
  context: PassContext,
  tasks: readonly ProbeTask[],
  effort: keyof typeof EFFORTS,
): Promise<Fit[][]> {
  const sampled = context.frame.sampleRows.length;
  const surveyed = Math.max(FEWEST_SURVEY_ROWS, sampled * SURVEY_SHARE);
  const isRare = (target: Variable, level: number): boolean =>
    level > 0 && levelShare(target, level) * surveyed < FEWEST_SURVEY_LEVEL_ROWS;
  return inShares(
    context,
    tasks,
    ({ target, features, levels }, message) => ({
      target: levels.includes(0) ? message.valuesOf(target) : message.ranksOf(target),
      features: message.ranksOfAll(features),
      levels: new Uint16Array(levels),
      mostRows: effort === "thorough" || levels.some((level) => isRare(target, level)) ? sampled : surveyed,
    }),
    (share, variables) => context.runner.run(runProbes, { tasks: share, variables, ...EFFORTS[effort] }),
  );
}

export function verdictOf({ features }: Task, fits: readonly Fit[]): Verdict {
  const sum = (part: (fit: Fit) => number): number => sumOf(fits.map(part));
  const [{ rows }] = fits;
  const baseline = sum((fit) => fit.baselineError);
  const explained = baseline > 0 ? Math.max(0, 1 - sum((fit) => fit.error) / baseline) : 0;
  const gains = features.map((_, at) => sum((fit) => fit.gains[at]));
  const gained = sumOf(gains);
  const drivers = features.flatMap((variable, at) => (gains[at] > 0 ? [{ variable, share: gains[at] / gained }] : []));
  // A rare class or a heavy tail leaves few rows that matter, and those can be guessed by luck.
  const varied = baseline > 0 ? (baseline * baseline) / sum((fit) => fit.baselineFourths) : 0;
  const logTail = logExplainedTail(explained, 1, informativeRows(rows, varied) - 2);
  return { rows, explained, drivers: drivers.sort((a, b) => b.share - a.share), logTail };
}

/** A feature is named as a driver from this share of what was learnt, and from more than a few rows' worth. */
const LEAST_DRIVER_SHARE = 0.04;
const FEWEST_DRIVER_ROWS = 6;
const MOST_DRIVERS = 5;

export const mainDrivers = ({ drivers, rows }: Verdict): Verdict["drivers"] =>
  drivers
    .filter(({ share }) => share >= Math.max(LEAST_DRIVER_SHARE, FEWEST_DRIVER_ROWS / rows))
    .slice(0, MOST_DRIVERS);

export const namedDrivers = (drivers: Verdict["drivers"]): Driver[] =>
  drivers.map(({ variable, share }) => ({ column: variable.column.name, share }));
