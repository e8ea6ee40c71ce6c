// Turns a relation into formulas: solves it for each column in turn, rounds the weights, and prices how it reads.
import { byContent, type FrameColumn } from "../../../frame/frame.js";
import { isTime } from "../../../frame/time/step.js";
import { sumOf } from "../../stats/sum-of.js";
import { inTableOrder } from "../column-order.js";
import type { Formula, Term } from "../recount/count-identities.js";
import { COMPUTED_PLACES, placesOf, spreadOf } from "./precision.js";
import { columnsOf, isAffine, isLinear, type Monomial, type Relation, solvedFor, variableTerms } from "./relation.js";

export interface Solution extends Pick<Formula, "terms" | "divisor"> {
  /** The inputs, and last the computed column. */
  columns: FrameColumn[];
  /** Lower reads more naturally. */
  cost: number;
}

const MOST_INPUT_TERMS = 8;
const MOST_NONLINEAR_TERMS = 4;
/** A weight among several must be as round as this. Conversions between two columns can have any factor. */
const ROUND_DIGITS = 3;
const FULL_DIGITS = 15;

const COST = {
  negative: 1,
  divisor: 1,
  digit: 0.5,
  fraction: 0.1,
  time: 4,
  undoesComputation: 3,
  ownPast: 1.5,
  widerInput: 0.01,
};

/** The number of fewest digits within the slack, or else the reciprocal of a whole one, as in an average of three. */
function roundest({ weight, slack }: Pick<Monomial, "weight" | "slack">): { weight: number; digits: number } {
  for (let digits = 1; digits < FULL_DIGITS; digits++) {
    const inverse = Number((1 / weight).toPrecision(digits));
    const options = [
      Number(weight.toPrecision(digits)),
      ...(Number.isInteger(inverse) && digits <= ROUND_DIGITS ? [1 / inverse] : []),
    ];
    const near = options.find((option) => Math.abs(option - weight) <= slack);
    if (near !== undefined) return { weight: near, digits: Math.abs(near) === 1 ? 0 : digits };
  }
  return { weight, digits: FULL_DIGITS };
}

const rounded = (term: Monomial) => ({ ...term, ...roundest(term) });

type Rounded = ReturnType<typeof rounded>;

/** Constants to try in turn. None comes first, as rounding down shifts the estimate by half a unit. */
function constantsOf(numerator: Relation): Rounded[][] {
  const constant = numerator.find(({ factors }) => factors.length === 0);
  if (!constant) return [[]];
  if (numerator.length === 1) return [[rounded(constant)]];
  return Math.abs(constant.weight) <= constant.slack ? [[]] : [[], [rounded(constant)]];
}

function solution(target: FrameColumn, numerator: Rounded[], divisor: Rounded[]): Solution {
  const all = [...numerator, ...divisor];
  const inputs = columnsOf(all).filter((column) => column !== target);
  const columns = [...inTableOrder(inputs), target];
  const termOf = ({ weight, factors, previous }: Monomial): Term => ({
    weight,
    factors: factors.map((factor) => columns.indexOf(factor)).sort((a, b) => a - b),
    ...(previous && { previous }),
  });
  const ownPast = all.some(({ factors }) => factors.includes(target));
  const isUndoing = placesOf(target) < COMPUTED_PLACES && inputs.some((input) => placesOf(input) >= COMPUTED_PLACES);
  // Of `a + b = c + d`, the computed column is likeliest to be the one that varies most.
  const isWider = ({ weight, factors }: Monomial): boolean =>
    factors.length === 1 && Math.abs(weight) * spreadOf(factors[0]) > spreadOf(target);
  const cost =
    COST.widerInput * numerator.filter(isWider).length +
    COST.negative * variableTerms(all).filter(({ weight }) => weight < 0).length +
    COST.digit * sumOf(all.map(({ digits }) => digits)) +
    COST.fraction * all.filter(({ weight }) => Math.abs(weight) < 1).length +
    (divisor.length > 0 ? COST.divisor : 0) +
    (isTime(target.usable) ? COST.time : 0) +
    (isUndoing ? COST.undoesComputation : 0) +
    // A change is said as a difference, and a balance as what moves it.
    (ownPast ? COST.ownPast * (inputs.length > 1 ? -1 : 1) : 0);
  return { columns, terms: numerator.map(termOf), divisor: divisor.map(termOf), cost };
}

function solutionsFor(target: FrameColumn, relation: Relation): Solution[] {
  const hasTarget = ({ factors, previous }: Monomial): boolean => !previous && factors.includes(target);
  const own = relation.filter(hasTarget).sort((a, b) => a.factors.length - b.factors.length);
  if (own.length === 0 || own.some(({ factors }) => factors.indexOf(target) !== factors.lastIndexOf(target))) return [];
  const solved = solvedFor(relation, own[0]);
  const numerator = solved.filter((term) => !hasTarget(term));
  const cofactors = solved
    .filter(hasTarget)
    .map((term) => ({ ...term, weight: -term.weight, factors: term.factors.filter((factor) => factor !== target) }));
  const divisor = variableTerms(cofactors).length > 0 ? cofactors.map(rounded) : [];
  const variables = variableTerms(numerator).map(rounded);
  const isConversion = isAffine(relation) || relation.length === 2;
  if (!isConversion && [...variables, ...divisor].some(({ digits }) => digits > ROUND_DIGITS)) return [];
  const roundOnes = constantsOf(numerator).map((constant) => [...variables, ...constant]);
  const asFitted = isConversion ? [numerator.map((term) => rounded({ ...term, slack: term.slack * 1e-6 }))] : [];
  return [...roundOnes, ...asFitted]
    .filter((terms) => terms.length > 0)
    .map((terms) => solution(target, terms, divisor));
}

export const naturalFirst = (a: Solution, b: Solution): number =>
  a.cost - b.cost || byContent(a.columns[a.columns.length - 1], b.columns[b.columns.length - 1]);

/** The most natural first. */
export function solutionsOf(relation: Relation): Solution[] {
  const columns = columnsOf(relation);
  const terms = variableTerms(relation);
  const hasCommonFactor =
    !isLinear(relation) && columns.some((column) => relation.every(({ factors }) => factors.includes(column)));
  const mostTerms = isLinear(relation) ? MOST_INPUT_TERMS : MOST_NONLINEAR_TERMS;
  if (columns.length < 2 || hasCommonFactor || terms.length > mostTerms + 1) return [];
  return columns.flatMap((target) => solutionsFor(target, relation)).sort(naturalFirst);
}
