import type { Cell } from "../../column/cell.js";
import type { FrameColumn } from "../../frame/frame.js";
import { type Draft, defineDetector, notApplicable, type PassContext } from "../detector.js";
import { beatsChance } from "../stats/tails.js";
import { impliedLinks } from "../structure/implied-links.js";
import { showCell, showList, showShare } from "../wording.js";
import { betweenShare, indicatorOf } from "./groups.js";
import { type Independence, independenceAmong } from "./pairs/independence.js";
import { screenedStrength, tableScreen } from "./pairs/screen.js";
import {
  type Driver,
  type Fit,
  LEAST_EXPLAINED,
  levelsToFit,
  mainDrivers,
  namedDrivers,
  type ProbeTask,
  probe,
  type Verdict,
  verdictOf,
} from "./probe.js";
import { measuredOn, searchCoverage } from "./reporting.js";
import { labelsSharingALevel, rule } from "./rule.js";
import { planTasks, type Task } from "./tasks.js";
import { columnsOf, isEntity, isMoment, levelCell, presenceOf, type Variable } from "./variables.js";

/** `rows` counts the held-out rows that the model was scored on. */
export interface PredictableEvidence {
  /**
   * The share of their squared error that the model removes, against always guessing the mean or the levels' shares.
   */
  explained: number;
  /** The most that any one of the drivers explains alone. */
  explainedByOne: number;
  /** The most useful first. */
  drivers: Driver[];
  /** Set where only whether the column has this one value can be predicted. */
  value?: Cell;
}

const FEWEST_ROWS = 60;
const MOST_LEVELS = { quick: 6, standard: 6, deep: 16 };
/** Otherwise one association says it all. */
const LEAST_GAIN_OVER_ONE = 0.15;
const TWIN_STRENGTH = Math.sqrt(1 - LEAST_GAIN_OVER_ONE);
/** In a series, the model must explain this much of what the row before does not. */
const LEAST_GAIN_OVER_DRIFT = 0.3;
/** A target this persistent is a series. A driver that changes this slowly tells a model little more than the date. */
const SERIES = 0.5;
const SLOW = 0.9;
/** The drivers that are named must have done most of the work. */
const LEAST_NAMED_SHARE = 0.7;
/** Where a target and a driver repeat with one owner, the model merely remembers each owner's target. */
const LEAST_UNREPEATED_SHARE = 0.5;
const MOST_FINDINGS = 4;

interface Prediction extends Verdict, ProbeTask {
  /** Set where `levels` is one level picked out of several. */
  isOneLevel: boolean;
}

/** The target as a whole, or else the one level of it that is best predicted, which may be a rare one. */
function predictionOf(task: ProbeTask, fits: Fit[]): Prediction {
  const predict = (levels: number[], own: Fit[], isOneLevel: boolean): Prediction => {
    const verdict = verdictOf(task, own);
    return { ...task, ...verdict, levels, isOneLevel, features: mainDrivers(verdict).map(({ variable }) => variable) };
  };
  const whole = predict(task.levels, fits, false);
  if (fits.length === 1 || whole.explained >= LEAST_EXPLAINED) return whole;
  return fits.map((fit, at) => predict([task.levels[at]], [fit], true)).sort((a, b) => b.explained - a.explained)[0];
}

/** Whether the model mostly learnt where a driver is missing, which the missingness detectors say better. */
function isByMissingness({ column, place }: Variable, { target, levels, explained }: Prediction): boolean {
  if (column.usable.missing === 0) return false;
  const { codes } = presenceOf(column, place);
  return levels.some(
    (level) => betweenShare(codes, level > 0 ? indicatorOf(target, level) : target.values) > explained / 2,
  );
}

/** Whether the drivers did the work by what they are, and not by telling the date, the owner or what is missing. */
function isEarned(prediction: Prediction, { persistenceOf, unrepeatedShare }: Independence): boolean {
  const { target, features, explained } = prediction;
  const drift = persistenceOf(target);
  return (
    mainDrivers(prediction).reduce((sum, { share }) => sum + share, 0) >= LEAST_NAMED_SHARE &&
    explained >= drift + (1 - drift) * LEAST_GAIN_OVER_DRIFT &&
    features.some((feature) => !feature.isClock && (drift < SERIES || persistenceOf(feature) < SLOW)) &&
    features.every(
      (feature) => unrepeatedShare(feature, target) > LEAST_UNREPEATED_SHARE && !isByMissingness(feature, prediction),
    )
  );
}

async function explainedByOne(context: PassContext, prediction: Prediction): Promise<number> {
  const tasks = prediction.features.map((feature) => ({ ...prediction, features: [feature] }));
  const fits = await probe(context, tasks, "brief");
  return Math.max(...tasks.map((task, at) => verdictOf(task, fits[at]).explained));
}

function draftOf(prediction: Prediction, byOne: number): Draft<PredictableEvidence> {
  const { target, features, levels, isOneLevel, explained, rows } = prediction;
  const [columns, drivers] = [columnsOf([...features, target]), namedDrivers(mainDrivers(prediction))];
  const value = isOneLevel && { value: levelCell(target, levels[0]) };
  return {
    columns,
    severity: "note",
    score: 14 + 20 * explained + 14 * (explained - byOne),
    basis: "sampled",
    evidence: { ...measuredOn(columns, rows), explained, explainedByOne: byOne, drivers, ...value },
    chart: () => ({
      type: "bars",
      y: { label: "share of what the model learnt", scale: "share" },
      labels: drivers.map(({ column }) => column),
      values: drivers.map(({ share }) => share),
    }),
  };
}

export const predictable = defineDetector<"predictable", PredictableEvidence>({
  id: "predictable",
  summary: "Other columns together explain this one, on rows that the model never saw",
  budget: "standard",
  needs: [rule],
  cellFields: ["value"],

  async run(context) {
    if (context.frame.rowCount < FEWEST_ROWS) return notApplicable(`fewer than ${FEWEST_ROWS} rows`);
    const [screen, implied] = await Promise.all([context.once(tableScreen), context.once(impliedLinks)]);
    const isTarget = ({ isClock, column }: Variable): boolean => !isClock && column !== context.target;
    const plan = await planTasks(context, isTarget, (feature) => !isMoment(feature));
    // Labels that share a level predict each other by that alone.
    const sharing = new Set(labelsSharingALevel(context).flat());
    const hasTwin = ({ target, features }: Task): boolean =>
      features.some((feature) => screenedStrength(screen, target, feature) >= TWIN_STRENGTH);
    const tasks = plan.tasks
      .filter(
        (task) =>
          task.features.length > 1 &&
          !sharing.has(task.target.column) &&
          !hasTwin(task) &&
          !implied.explains(task.target.column, columnsOf(task.features)),
      )
      .map((task) => ({ ...task, levels: levelsToFit(screen, task.target, MOST_LEVELS[context.budget]) }));
    const fits = await probe(context, tasks, "survey");
    const strong = tasks
      .map((task, at) => predictionOf(task, fits[at]))
      .filter(
        ({ explained, features, logTail }) =>
          explained >= LEAST_EXPLAINED && features.length > 1 && beatsChance(logTail, fits.flat().length),
      )
      .sort((a, b) => Number(a.isOneLevel) - Number(b.isOneLevel) || b.explained - a.explained);
    const independence = await independenceAmong(
      context,
      strong.flatMap(({ target, features }) => [target, ...features]),
    );

    const isAlike = (a: FrameColumn, b: FrameColumn): boolean => implied.explains(a, [b]) || implied.explains(b, [a]);
    const findings: Draft<PredictableEvidence>[] = [];
    for (const prediction of strong) {
      const { target, features, explained } = prediction;
      // If a and b explain c, then c and b explain a, and that is no second fact.
      const isSaid = findings.some(({ columns }) => {
        const isInverse =
          columns.at(-1) === features[0].column && features.slice(1).some(({ column }) => columns.includes(column));
        return (
          isInverse ||
          (columns.includes(features[0].column) && columns.some((column) => isAlike(column, target.column)))
        );
      });
      // A model that is told or asked a panel's entity looks up that entity's other rows.
      const isLookup = [target, ...features].some(({ column }) => isEntity(column, context.frame));
      if (isSaid || isLookup || !isEarned(prediction, independence)) continue;
      const byOne = await explainedByOne(context, prediction);
      if (explained >= byOne + LEAST_GAIN_OVER_ONE) findings.push(draftOf(prediction, byOne));
    }
    const counts = { ...plan.counts, targets: tasks.length, findingsLeftOut: findings.length - MOST_FINDINGS };
    return { findings: findings.slice(0, MOST_FINDINGS), coverage: searchCoverage(context, counts) };
  },

  claim({ columns, evidence: { explained, explainedByOne, value } }) {
    const subject = value === undefined ? columns.at(-1) : `Whether ${columns.at(-1)} is ${showCell(value)}`;
    const alone = explainedByOne < 0.05 ? "next to nothing" : `${showShare(explainedByOne)} at most`;
    return `${subject} can be predicted from ${showList(columns.slice(0, -1))}: a model explains ${showShare(explained)} of its variation in held-out rows, and any one of them alone ${alone}.`;
  },
});
