import type { Cell } from "../../column/cell.js";
import { type Draft, defineDetector, notApplicable, type PassContext } from "../detector.js";
import { MOST_EXAMPLE_ROWS } from "../finding.js";
import { beatsChance } from "../stats/tails.js";
import { countOf, showShare, showStatistic } from "../wording.js";
import { groupMeans } from "./groups.js";
import { againstTheRest, measuredOn, searchCoverage } from "./reporting.js";
import { logSliceTail } from "./slices/chance.js";
import { type Condition, conditionsOf, placesMeeting, rowsOfSlice, showConditions } from "./slices/conditions.js";
import { type Slice, searchSlices, variablesIn } from "./slices/search.js";
import { UNUSABLE_TARGET } from "./targets/target-links.js";
import { type TargetModel, targetModel } from "./targets/target-model.js";
import { columnsOf, isTwoValued, type KernelVariable, NO_VALUES } from "./variables.js";

/** `rows` counts the slice's rows that have the target, in the whole table. Errors are of held-out sampled rows. */
export interface ModelFailureEvidence {
  slice: Condition[];
  /** The share of rows that are given the wrong class, or the mean absolute error in the target's own units. */
  error: "wrong-class" | "absolute";
  inside: Cell;
  outside: Cell;
}

/** A model that explains less is wrong everywhere. */
const LEAST_EXPLAINED = 0.1;
const LEAST_ERROR_RATIO = 1.75;
const LEAST_SHARE_OF_ROWS = 0.01;
const FEWEST_ROWS = 12;

/** A slice is an exception to the model's usual work, so it holds at most this share of the rows. */
const MOST_SHARE_OF_ROWS = 0.6;

/** A slice that shares more of its rows with one already stated is the same weakness. */
const MOST_OVERLAP = 0.4;
const MOST_FINDINGS = 3;

/** For each sampled row, its absolute error, or 1 where its likeliest class is wrong. NaN where it has no target. */
function errorsOf({ target, levels, fits }: TargetModel): Float64Array {
  if (levels[0] === 0) {
    const unit = target.values.reduce(
      (largest, value) => (Number.isFinite(value) ? Math.max(largest, Math.abs(value)) : largest),
      0,
    );
    return Float64Array.from(fits[0].residuals, (residual) => Math.abs(residual) * unit);
  }
  return Float64Array.from(target.codes, (code, at) => {
    if (code === 0) return Number.NaN;
    if (isTwoValued(target)) return Number(Math.abs(fits[0].residuals[at]) > 0.5);
    const chances = levels.map((level, fit) => Number(code === level) - fits[fit].residuals[at]);
    return Number(levels[chances.indexOf(Math.max(...chances))] !== code);
  });
}

/** Numbers the distinct errors from 1, as the index does a column's values. */
function ranked(errors: Float64Array): KernelVariable {
  const distinct = new Set(errors.filter(Number.isFinite).sort());
  const codeOf = new Map(Array.from(distinct, (error, at) => [error, at + 1]));
  return {
    codes: Uint16Array.from(errors, (error) => codeOf.get(error) ?? 0),
    values: NO_VALUES,
    ordered: true,
    grouped: false,
  };
}

async function draftOf(
  { terms }: Slice<unknown>,
  [inside, outside]: number[],
  { target, levels }: TargetModel,
  { runner }: PassContext,
): Promise<Draft<ModelFailureEvidence>> {
  const [slice, columns] = [conditionsOf(terms), columnsOf([...variablesIn(terms), target])];
  const members = await rowsOfSlice(slice, columns, runner, MOST_EXAMPLE_ROWS);
  const isShare = levels[0] > 0;
  const error = isShare ? "wrong-class" : "absolute";
  return {
    columns,
    subject: JSON.stringify(slice.map(({ is, value }) => (is === "=" ? value : is[0]))),
    severity: "note",
    score: 66 - 20 * (outside / inside),
    basis: "sampled",
    evidence: {
      ...measuredOn(columns, members.count, members.rows),
      slice,
      error,
      inside,
      outside,
    },
    chart: () =>
      againstTheRest(
        { label: isShare ? "wrongly classed" : "mean absolute error", scale: isShare ? "share" : "number" },
        inside,
        outside,
      ),
  };
}

export const modelFailure = defineDetector<"model-failure", ModelFailureEvidence>({
  id: "model-failure",
  summary: "The rows in which a model of the target would be wrong",
  budget: "standard",
  needsTarget: true,
  cellFields: ["value", "inside", "outside"],

  async run(context) {
    const model = await context.once(targetModel);
    if (!model) return notApplicable(UNUSABLE_TARGET);
    if ((model.verdict?.explained ?? 0) < LEAST_EXPLAINED)
      return notApplicable("no model explains enough of the target");
    const errors = errorsOf(model);
    const questions = [{ level: model.levels[0] === 0 ? 0 : 2, sign: 1 }];
    const fewestRows = Math.max(FEWEST_ROWS, Math.floor((errors.length / 2) * LEAST_SHARE_OF_ROWS));
    const tasks = [{ target: ranked(errors), features: model.features, questions }];
    const slices = await searchSlices(context, tasks, { mostConditions: 2, fewestRows, holdsOut: true });

    const candidates = slices
      .filter((slice) => beatsChance(logSliceTail(slice), slices.length))
      .flatMap((slice) => {
        const places = placesMeeting(slice.terms, errors.length);
        const sides = new Uint8Array(errors.length).fill(2);
        for (const at of places) sides[at] = 1;
        const [inside, outside] = groupMeans(sides, errors);
        const share = inside.rows / (inside.rows + outside.rows);
        const isWeak = share <= MOST_SHARE_OF_ROWS && inside.mean >= outside.mean * LEAST_ERROR_RATIO;
        const excess = (inside.mean - outside.mean) * Math.sqrt(share * (1 - share));
        return isWeak ? [{ slice, places, sides, means: [inside.mean, outside.mean], excess }] : [];
      });
    const chosen: typeof candidates = [];
    for (const candidate of candidates.sort((a, b) => b.excess - a.excess)) {
      const shared = candidate.places.filter((at) => chosen.some(({ sides }) => sides[at] === 1));
      const holdsOne = chosen.some(
        ({ places }) => places.filter((at) => candidate.sides[at] === 1).length > places.length * (1 - MOST_OVERLAP),
      );
      if (shared.length <= candidate.places.length * MOST_OVERLAP && !holdsOne) chosen.push(candidate);
    }
    const findings = await Promise.all(
      chosen.slice(0, MOST_FINDINGS).map(({ slice, means }) => draftOf(slice, means, model, context)),
    );
    const counts = {
      slicesTested: slices.length,
      featuresLeftOut: model.featuresLeftOut,
      findingsLeftOut: chosen.length - MOST_FINDINGS,
    };
    return { findings, coverage: searchCoverage(context, counts) };
  },

  claim({ columns, evidence: { rows, slice, error, inside, outside } }) {
    const show = (value: Cell): string =>
      error === "wrong-class" && typeof value === "number" ? showShare(value) : showStatistic(value);
    const errs = error === "absolute" ? `is off by ${show(inside)} on average in` : `is wrong in ${show(inside)} of`;
    return `A model of ${columns.at(-1)} ${errs} the ${countOf(rows, "row")} where ${showConditions(slice)}, against ${show(outside)} elsewhere.`;
  },

  rows: async ({ columns, evidence, runner }) => (await rowsOfSlice(evidence.slice, columns, runner)).rows,
});
