// Tests a relation's formulas on the sample, and keeps the one that holds most tightly and reads best.
import { numberColumn } from "../../../column/kernel-column.js";
import { type NumberCol, sliceCol } from "../../../column/typed-col.js";
import type { FrameColumn } from "../../../frame/frame.js";
import type { PassContext } from "../../detector.js";
import { log } from "../../stats/logarithm.js";
import { beatsChance } from "../../stats/tails.js";
import { usableIndexes } from "../indexes.js";
import { countIdentities, type Formula, type Term } from "../recount/count-identities.js";
import { type RowSource, sampleNumbers } from "../recount/operand.js";
import type { Tally } from "../recount/tally.js";
import { spreadOf, type Tolerance, tolerancesFor } from "./precision.js";
import { columnsOf, looksBack, type Relation } from "./relation.js";
import { naturalFirst, type Solution, solutionsOf } from "./solve.js";

export interface Tested extends Solution, Formula {
  tally: Tally;
}

const MOST_SOLUTIONS = 6;
const FEW_VALUES = 12;
const MOST_EXCEPTION_SHARE = 0.02;
/** In a short table a few bad rows are more than that share. */
const FEW_BAD_ROWS = 3;
const ROWS_PER_BAD_ROW = 20;
/** Rows where a column has its usual value, often 0, say nothing about its term. The others must outnumber exceptions. */
const TELLING_ROWS_PER_EXCEPTION = 8;
/** The signs and round weights that each term could have had. */
const CHOICES_PER_TERM = 4;

const allowedIn = (rows: number): number =>
  Math.max(MOST_EXCEPTION_SHARE * rows, Math.min(FEW_BAD_ROWS, rows / ROWS_PER_BAD_ROW));

/** Some formula can always be found between a label and its flags, or among labels of few values: a dependency says it. */
function isCodingOfLabels(columns: readonly FrameColumn[], terms: readonly Term[], divisor: readonly Term[]): boolean {
  const target = columns[columns.length - 1];
  const isFlag = ({ usable }: FrameColumn): boolean => usable.distinct === 2;
  const isSum = divisor.length === 0 && terms.every(({ factors }) => factors.length <= 1);
  if (!isSum) return columns.every(({ usable }) => usable.distinct <= FEW_VALUES);
  const isCount = !isFlag(target) && terms.every(({ weight }) => weight === 1);
  return !isCount && columns.filter((column) => !isFlag(column)).length === 1;
}

/** Whether the formula holds in nearly all rows, and in more than a formula chosen from so many columns could by luck. */
export function holds({ columns, terms, divisor, tolerance, tally }: Tested, columnCount: number): boolean {
  const { rows, exceptions } = tally;
  const target = columns[columns.length - 1];
  const all = [...terms, ...divisor];
  const tellingShare = Math.min(...columns.map(({ usable }) => 1 - usable.concentration.topShare));
  if (exceptions > allowedIn(rows) || exceptions * TELLING_ROWS_PER_EXCEPTION > tellingShare * rows) return false;
  // Free weights can pass through a few distinct points, however often the rows repeat them.
  const freeWeights = all.filter(({ weight }) => Math.abs(weight) !== 1).length;
  const mostDistinct = Math.max(...columns.map(({ usable }) => usable.distinct));
  if (mostDistinct <= (columns.length === 2 ? 2 : 0) || mostDistinct <= freeWeights + 1) return false;
  if (isCodingOfLabels(columns, terms, divisor)) return false;
  const hitChance = Math.max(target.usable.concentration.topShare, tolerance / spreadOf(target));
  const logChance = (rows - exceptions - freeWeights) * log(hitChance) + exceptions * log(rows);
  return beatsChance(logChance + columns.length * log(CHOICES_PER_TERM * columnCount), 1);
}

function sourceFor(relation: Relation, { frame }: PassContext): RowSource {
  if (!looksBack(relation)) return sampleNumbers;
  return ({ column }) => numberColumn(sliceCol(column as NumberCol, 0, frame.sampleRows.length));
}

type Trial = Solution & Tolerance;

/** Each trial with its tally, which is cut short once it has too many exceptions. */
async function tallied(trials: Trial[], relation: Relation, context: PassContext): Promise<Tested[]> {
  if (trials.length === 0) return [];
  const shared = columnsOf(relation);
  const identities = trials.map(({ columns, terms, divisor, tolerance, relativeTolerance }) => {
    const positionOf = (column: FrameColumn): number => shared.indexOf(column);
    const moved = (term: Term): Term => ({ ...term, factors: term.factors.map((at) => positionOf(columns[at])) });
    const target = positionOf(columns[columns.length - 1]);
    return { target, terms: terms.map(moved), divisor: divisor.map(moved), tolerance, relativeTolerance };
  });
  const options = { allowed: allowedIn(context.frame.sampleRows.length) };
  const source = sourceFor(relation, context);
  const tallies = await countIdentities(usableIndexes(shared), identities, context.runner, options, source);
  return trials.map((trial, at) => ({ ...trial, tally: tallies[at] }));
}

const bestFirst = (a: Tested, b: Tested): number =>
  a.tally.exceptions - b.tally.exceptions ||
  Math.sign(a.tolerance) - Math.sign(b.tolerance) ||
  a.relativeTolerance - b.relativeTolerance ||
  naturalFirst(a, b) ||
  a.tolerance - b.tolerance;

const exceptionShare = ({ tally }: Tested): number => tally.exceptions / tally.rows;

/**
 * Rounding errors fill their range, so about half of them are beyond half of it. A whole number that is mostly much
 * nearer is an input of an inexact formula.
 */
async function seldomOff(nearest: Tested[], relation: Relation, columnCount: number, context: PassContext) {
  const halves = nearest.map((trial) => ({ ...trial, tolerance: trial.tolerance / 2 }));
  const tested = await tallied(halves, relation, context);
  const mostOff = Math.max(...tested.map(exceptionShare));
  const near = tested.filter((half) => holds(half, columnCount) || exceptionShare(half) < mostOff / 2);
  return new Set(near.map(({ columns }) => columns.at(-1)));
}

/** Its tally is of the sample. */
export async function verify(
  relation: Relation,
  columnCount: number,
  context: PassContext,
): Promise<Tested | undefined> {
  const solutions = solutionsOf(relation)
    .slice(0, MOST_SOLUTIONS)
    .map((solution) => ({ solution, tiers: tolerancesFor(solution.columns, solution) }));
  /** The formulas that hold within one tier of tolerances, the best first. */
  async function holding(tier: keyof ReturnType<typeof tolerancesFor>): Promise<Tested[]> {
    const trials = solutions.flatMap(({ solution, tiers }) =>
      tiers[tier].map((limits) => ({ ...solution, ...limits })),
    );
    return (await tallied(trials, relation, context)).filter((tested) => holds(tested, columnCount)).sort(bestFirst);
  }
  const exact = await holding("arithmetic");
  if (exact[0]?.tally.exceptions === 0) return exact[0];
  const nearest = await holding("nearest");
  if (exact.length > 0) return [...exact, ...nearest].sort(bestFirst)[0];
  const inputs = await seldomOff(nearest, relation, columnCount, context);
  const isRounded = ({ columns }: Solution): boolean => !inputs.has(columns.at(-1));
  const rounded = nearest.find(isRounded);
  if (rounded?.tally.exceptions === 0) return rounded;
  const loose = (await holding("loose")).find(isRounded);
  return loose && loose.tally.exceptions < (rounded?.tally.exceptions ?? Infinity) ? loose : rounded;
}
