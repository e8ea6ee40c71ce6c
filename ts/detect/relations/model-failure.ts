import type { Cell } from "../../column/cell.js";
import { lastAtMost } from "../../column/chunked.js";
import { type Draft, defineDetector, notApplicable, type PassContext } from "../detector.js";
import { MOST_EXAMPLE_ROWS } from "../finding.js";
import { beatsChance } from "../stats/tails.js";
import { countOf, showShare, showStatistic } from "../wording.js";
import { groupMeans } from "./groups.js";
import { againstTheRest, measuredOn, searchCoverage } from "./reporting.js";
import { logSliceTail } from "./slices/chance.js";
import { type Condition, conditionsOf, flagsMeeting, rowsOfSlice, showConditions } from "./slices/conditions.js";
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
  const distinct = errors.toSorted().filter((error, at, sorted) => Number.isFinite(error) && error !== sorted[at - 1]);
  const codes = new Uint16Array(errors.length);
  for (let at = 0; at < codes.length; at++) codes[at] = lastAtMost(distinct, errors[at]) + 1;
  return { codes, values: NO_VALUES, ordered: true, grouped: false };
}

interface Weakness {
  slice: Slice<unknown>;
  /** 1 for each sampled row in the slice. */
  flags: Uint8Array;
  /** The mean error inside and outside. */
  means: number[];
  excess: number;
}

function weaknessOf(slice: Slice<unknown>, errors: Float64Array): Weakness[] {
  const flags = flagsMeeting(slice.terms, errors.length);
  const sides = new Uint8Array(flags.length);
  for (let at = 0; at < sides.length; at++) sides[at] = 2 - flags[at];
  const [inside, outside] = groupMeans(sides, errors);
  const share = inside.rows / (inside.rows + outside.rows);
  const isWeak = share <= MOST_SHARE_OF_ROWS && inside.mean >= outside.mean * LEAST_ERROR_RATIO;
  const excess = (inside.mean - outside.mean) * Math.sqrt(share * (1 - share));
  return isWeak ? [{ slice, flags, means: [inside.mean, outside.mean], excess }] : [];
}

/** The share of the rows that one list flags which the other flags too. */
function shareAlsoIn(own: Uint8Array, other: Uint8Array): number {
  let [rows, shared] = [0, 0];
  for (let at = 0; at < own.length; at++) {
    rows += own[at];
    shared += own[at] & other[at];
  }
  return shared / rows;
}

/** The worst first, without those that lie mostly in the ones before them or hold most of one. */
function distinctWeaknesses(weaknesses: Weakness[], sampled: number): Weakness[] {
  const chosen: Weakness[] = [];
  const covered = new Uint8Array(sampled);
  for (const weakness of weaknesses.sort((a, b) => b.excess - a.excess)) {
    const { flags } = weakness;
    if (shareAlsoIn(flags, covered) > MOST_OVERLAP) continue;
    if (chosen.some((said) => shareAlsoIn(said.flags, flags) > 1 - MOST_OVERLAP)) continue;
    chosen.push(weakness);
    for (let at = 0; at < sampled; at++) covered[at] |= flags[at];
  }
  return chosen;
}

async function draftOf(
  { slice: { terms }, means: [inside, outside] }: Weakness,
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
    // Of classes, code 2 is that of the rows that are wrong.
    const questions = [{ level: model.levels[0] === 0 ? 0 : 2, sign: 1 }];
    const fewestRows = Math.max(FEWEST_ROWS, Math.floor((errors.length / 2) * LEAST_SHARE_OF_ROWS));
    const tasks = [{ target: ranked(errors), features: model.features, questions }];
    const slices = await searchSlices(context, tasks, { mostConditions: 2, fewestRows, holdsOut: true });

    const real = slices.filter((slice) => beatsChance(logSliceTail(slice), slices.length));
    const chosen = distinctWeaknesses(
      real.flatMap((slice) => weaknessOf(slice, errors)),
      errors.length,
    );
    const findings = await Promise.all(
      chosen.slice(0, MOST_FINDINGS).map((weakness) => draftOf(weakness, model, context)),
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
