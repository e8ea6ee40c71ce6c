import type { Cell } from "../../column/cell.js";
import { type Draft, defineDetector, notApplicable } from "../detector.js";
import { beatsChance } from "../stats/tails.js";
import { impliedLinks } from "../structure/implied-links.js";
import { showCell, showList, showShare } from "../wording.js";
import { betweenShare, indicatorOf } from "./groups.js";
import { independenceAmong } from "./pairs/independence.js";
import { screenedStrength, tableScreen } from "./pairs/screen.js";
import {
  type Driver,
  type Fit,
  levelsToFit,
  mainDrivers,
  namedDrivers,
  type ProbeTask,
  probe,
  type Verdict,
  verdictOf,
} from "./probe.js";
import { measuredOn, searchCoverage } from "./reporting.js";
import { planTasks } from "./tasks.js";
import { columnsOf, commonLevels, levelCell, presenceOf, type Variable } from "./variables.js";

/** `rows` counts the held-out rows that the model was scored on. */
export interface PredictableEvidence {
  /** The share of their squared error that the model removes, against always guessing the mean or the levels' shares. */
  explained: number;
  /** The most that any one of the drivers explains alone, by its association. */
  explainedByOne: number;
  /** The most useful first. */
  drivers: Driver[];
  /** Set where only whether the column has this one value can be predicted. */
  value?: Cell;
}

const FEWEST_ROWS = 60;
const MOST_LEVELS = { quick: 6, standard: 6, deep: 16 };
const LEAST_EXPLAINED = 0.5;
/** Otherwise one association says it all. */
const LEAST_GAIN_OVER_ONE = 0.15;
/** In a series, the model must explain this much of what the row before does not. */
const LEAST_GAIN_OVER_DRIFT = 0.3;
/** A target this persistent is a series. A driver that changes this slowly tells a model little more than the date. */
const SERIES = 0.5;
const CLOCK_LIKE = 0.9;
/** The drivers that are named must have done most of the work. */
const LEAST_NAMED_SHARE = 0.7;
const LEAST_UNREPEATED_SHARE = 0.5;
const MOST_FINDINGS = 5;

interface Prediction extends Verdict {
  target: Variable;
  level?: number;
}

/** The target as a whole, or else the one level of it that is best predicted, which may be a rare one. */
function predictionOf(task: ProbeTask, fits: Fit[]): Prediction {
  const { target, levels } = task;
  const whole = { ...verdictOf(task, fits), target };
  if (levels.length === 1 || whole.explained >= LEAST_EXPLAINED) return whole;
  const byLevel = levels.map((level, at) => ({
    ...verdictOf({ ...task, levels: [level] }, [fits[at]]),
    target,
    level,
  }));
  return byLevel.sort((a, b) => b.explained - a.explained)[0];
}

/** Whether the model mostly learnt where a driver is missing, which the missingness detectors say better. */
function isByMissingness({ column, place }: Variable, { target, level, explained }: Prediction): boolean {
  if (column.usable.missing === 0) return false;
  const { codes } = presenceOf(column, place);
  const levels = (): number[] => (level === undefined ? commonLevels(target, MOST_LEVELS.standard) : [level]);
  const responses = target.grouped ? levels().map((code) => indicatorOf(target, code)) : [target.values];
  return responses.some((response) => betweenShare(codes, response) > explained / 2);
}

export const predictable = defineDetector<"predictable", PredictableEvidence>({
  id: "predictable",
  summary: "Other columns together explain this one, on rows that the model never saw",
  budget: "standard",
  cellFields: ["value"],

  async run(context) {
    if (context.frame.rowCount < FEWEST_ROWS) return notApplicable(`fewer than ${FEWEST_ROWS} rows`);
    const [screen, implied] = await Promise.all([context.once(tableScreen), context.once(impliedLinks)]);
    const isTarget = ({ isClock, column }: Variable): boolean => !isClock && column !== context.target;
    const plan = await planTasks(context, isTarget, ({ column }) => column.role !== "time");
    const byOne = (target: Variable, features: readonly Variable[]): number => {
      const strength = Math.max(0, ...features.map((feature) => screenedStrength(screen, target, feature)));
      return strength * strength;
    };
    const tasks = plan.tasks
      .filter(({ target, features }) => features.length > 1 && byOne(target, features) < 1 - LEAST_GAIN_OVER_ONE)
      .filter(({ target, features }) => !implied.explains(target.column, columnsOf(features)))
      .map((task) => ({ ...task, levels: levelsToFit(screen, task.target, MOST_LEVELS[context.budget]) }));
    const fits = await probe(context, tasks, "survey");
    const strong = tasks
      .map((task, at) => predictionOf(task, fits[at]))
      .filter(({ explained, logTail }) => explained >= LEAST_EXPLAINED && beatsChance(logTail, fits.flat().length))
      .sort((a, b) => b.explained - a.explained);
    const independence = await independenceAmong(
      context,
      strong.flatMap((found) => [found.target, ...mainDrivers(found).map(({ variable }) => variable)]),
    );

    const findings: Draft<PredictableEvidence>[] = [];
    for (const prediction of strong) {
      const { target, level, explained, rows } = prediction;
      const drivers = mainDrivers(prediction);
      const inputs = drivers.map(({ variable }) => variable);
      const [explainedByOne, drift] = [byOne(target, inputs), independence.persistenceOf(target)];
      const isNews =
        inputs.length > 1 &&
        // A model that can tell whose row it is merely remembers that owner's target.
        inputs.every((input) => independence.unrepeatedShare(input, target) > LEAST_UNREPEATED_SHARE) &&
        inputs.some((input) => !input.isClock && (drift < SERIES || independence.persistenceOf(input) < CLOCK_LIKE)) &&
        drivers.reduce((sum, { share }) => sum + share, 0) >= LEAST_NAMED_SHARE &&
        explained >= explainedByOne + LEAST_GAIN_OVER_ONE &&
        explained >= drift + (1 - drift) * LEAST_GAIN_OVER_DRIFT;
      const columns = columnsOf([...inputs, target]);
      // If a and b explain c, then c and b explain a, and that is no second fact.
      const isSaid = findings.some(
        (said) =>
          said.columns.includes(inputs[0]?.column) &&
          said.columns.some(
            (column) => implied.explains(column, [target.column]) || implied.explains(target.column, [column]),
          ),
      );
      if (!isNews || isSaid || inputs.some((input) => isByMissingness(input, prediction))) continue;
      const value = level === undefined ? {} : { value: levelCell(target, level) };
      const evidence = { explained, explainedByOne, drivers: namedDrivers(drivers), ...value };
      findings.push({
        columns,
        severity: "note",
        score: 18 + 22 * explained + 8 * (explained - explainedByOne),
        basis: "sampled",
        evidence: { ...measuredOn(columns, rows), ...evidence },
        chart: () => ({
          type: "bars",
          y: { label: "share of what the model learnt", scale: "share" },
          labels: evidence.drivers.map(({ column }) => column),
          values: drivers.map(({ share }) => share),
        }),
      });
    }
    const counts = { ...plan.counts, targets: tasks.length, findingsLeftOut: findings.length - MOST_FINDINGS };
    return { findings: findings.slice(0, MOST_FINDINGS), coverage: searchCoverage(context, counts) };
  },

  claim({ columns, evidence: { explained, explainedByOne, value } }) {
    const subject = value === undefined ? columns.at(-1) : `Whether ${columns.at(-1)} is ${showCell(value)}`;
    const alone = explainedByOne < 0.05 ? "next to nothing" : `${showShare(explainedByOne)} at most`;
    const against = value === undefined ? `, where any one of them explains ${alone}` : "";
    return `${subject} can be predicted from ${showList(columns.slice(0, -1))}: a model explains ${showShare(explained)} of its variation in held-out rows${against}.`;
  },
});
