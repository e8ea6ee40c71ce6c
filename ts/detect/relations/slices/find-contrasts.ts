// Groups whose values of a measure stand apart from all the other rows'.
import type { PassContext } from "../../detector.js";
import type { PairScore } from "../pairs/score.js";
import { screenedStrength, tableScreen } from "../pairs/screen.js";
import { type Plan, planTasks } from "../tasks.js";
import { isTwoValued, type Variable } from "../variables.js";
import { levelSlicesTried, slicesBeyondChance } from "./chance.js";
import { apart, type Comparison, compare } from "./compare.js";
import { meanOf, pairScoresOf, type Slice, searchSlices } from "./search.js";

export interface Contrast {
  slice: Slice;
  compared: Comparison;
}

const FEWEST_ROWS = 8;

/** Between the mean ranks of the group and the rest, where 0.5 is no overlap. It is about 0.75 standard deviations. */
const LEAST_RANK_GAP = 0.2;

/** A multiple is stated only where it leaves few rows of the group among the rest. */
const LEAST_MULTIPLE_GAP = 0.4;

/**
 * From this multiple up, no real difference is a likelier cause than a unit, even where the other groups differ too.
 */
const UNMISTAKABLE_MULTIPLE = 80;

/** The group's share of all that its column explains. Under it the groups differ generally: that is an association. */
const LEAST_SHARE_OF_DIFFERENCES = 0.8;

/** A group is the odd one out only up to this share of the rows, or of two levels this smaller one. */
const MOST_SHARE = 0.4;
const MOST_SHARE_OF_TWO = 0.25;

/** Measures this strongly linked differ in the same groups, and labels this strongly linked make much the same ones. */
const TWIN_MEASURES = 0.5;
const TWIN_LABELS = 0.25;

export const rankGap = ({ inside, terms, question }: Slice): number =>
  Math.min(...terms.map(({ rest }) => question.sign * (meanOf(inside) - meanOf(rest))));

/** Whether the rows outside the group are much alike. For two levels together, neither may matter without the other. */
function isOddOneOut(slice: Slice, { rankShare }: PairScore): boolean {
  const { inside, terms } = slice;
  const [{ rest, variable }] = terms;
  const gap = rankGap(slice);
  if (terms.length > 1) return terms.every((term) => Math.abs(meanOf(term.rest) - 0.5) <= gap / 4);
  const share = inside.rows / (inside.rows + rest.rows);
  if (share > (isTwoValued(variable) ? MOST_SHARE_OF_TWO : MOST_SHARE)) return false;
  const byChance = (variable.column.usable.distinct - 2) / (inside.rows + rest.rows);
  return 12 * gap * gap * share * (1 - share) >= (rankShare - byChance) * LEAST_SHARE_OF_DIFFERENCES;
}

const isSameRows = (a: Slice, b: Slice): boolean =>
  a.target === b.target && a.inside.rows === b.inside.rows && a.inside.sum === b.inside.sum;

/** Likely unit errors first. Get them with `context.once`. */
export async function findContrasts(context: PassContext): Promise<{ contrasts: Contrast[]; counts: Plan["counts"] }> {
  const isMeasure = ({ grouped, isClock }: Variable): boolean => !grouped && !isClock;
  const plan = await planTasks(context, isMeasure, ({ grouped, isClock }) => grouped && !isClock);
  const tasks = plan.tasks.map((task) => ({ ...task, questions: [1, -1].map((sign) => ({ level: 0, sign })) }));
  const slices = await searchSlices(context, tasks, { mostConditions: 2, fewestRows: FEWEST_ROWS, holdsOut: false });
  const isSmallerSide = ({ inside, terms }: Slice): boolean => terms.length > 1 || inside.rows <= terms[0].rest.rows;
  const large = slices.filter((slice) => rankGap(slice) >= LEAST_RANK_GAP && isSmallerSide(slice));
  const real = await slicesBeyondChance(context, large, levelSlicesTried(tasks));
  real.sort((a, b) => a.terms.length - b.terms.length);
  const [scores, screen] = await Promise.all([pairScoresOf(context, real), context.once(tableScreen)]);

  const areTwins = (a: Variable, b: Variable, least: number): boolean =>
    a === b || screenedStrength(screen, a, b) >= least;
  const isAlike = (a: Slice, b: Slice): boolean =>
    areTwins(a.target, b.target, TWIN_MEASURES) &&
    a.terms.some((first) => b.terms.some((second) => areTwins(first.variable, second.variable, TWIN_LABELS)));
  const [unitErrors, others]: Contrast[][] = [[], []];
  for (const slice of real) {
    await context.runner.pause();
    if (unitErrors.some((said) => said.slice.target === slice.target && isAlike(said.slice, slice))) continue;
    // Where another column marks the very same rows, it too must find the rest alike.
    const isOdd = real.every(
      (other) => !isSameRows(slice, other) || isOddOneOut(other, scores.get(other) as PairScore),
    );
    // A measure has one odd group at most. Where it has several, it simply differs by those labels.
    const isNew = isOdd && !others.some((said) => said.slice.target === slice.target || isAlike(said.slice, slice));
    const isApart = rankGap(slice) >= LEAST_MULTIPLE_GAP;
    if (!isNew && !isApart) continue;
    const { likelyUnitError, multiple, ...medians } = compare(slice);
    const compared = isApart && multiple ? { ...medians, multiple } : medians;
    const isClear = isOdd || isTwoValued(slice.terms[0].variable) || apart(multiple ?? 1) >= UNMISTAKABLE_MULTIPLE;
    if (likelyUnitError && isApart && isClear) unitErrors.push({ slice, compared: { ...compared, likelyUnitError } });
    else if (isNew) others.push({ slice, compared });
  }
  return { contrasts: [...unitErrors, ...others], counts: plan.counts };
}
