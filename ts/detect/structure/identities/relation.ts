// An identity before it is solved for a column: a polynomial in the columns that is zero in every row.
import { byContent, type FrameColumn } from "../../../frame/frame.js";
import { groupBy } from "../../group-by.js";
import { sumOf } from "../../stats/sum-of.js";
import { setKey } from "../column-order.js";

export interface Monomial {
  weight: number;
  /** How far the true weight may plausibly be from the estimate. */
  slack: number;
  factors: readonly FrameColumn[];
  /** The factors are read from the row before. */
  previous?: boolean;
}

export type Relation = readonly Monomial[];

/** Relative error that arithmetic on weights may gather. */
const ARITHMETIC_SLACK = 1e-12;

export const monomial = (weight: number, ...factors: FrameColumn[]): Monomial => ({ weight, slack: 0, factors });

export function monomialKey({ factors, previous }: Monomial): string {
  const key = factors.length === 1 ? String(factors[0].position) : setKey(factors);
  return previous ? `${key}'` : key;
}

/** The same for relations with the same monomials, whatever their weights and constants. */
export const shapeOf = (relation: Relation): string => variableTerms(relation).map(monomialKey).sort().join(" ");

export const variableTerms = (relation: Relation): Monomial[] => relation.filter(({ factors }) => factors.length > 0);

export const columnsOf = (relation: Relation): FrameColumn[] =>
  [...new Set(relation.flatMap(({ factors }) => factors))].sort(byContent);

export const isLinear = (relation: Relation): boolean => relation.every(({ factors }) => factors.length <= 1);

export const looksBack = (relation: Relation): boolean => relation.some(({ previous }) => previous);

export const isAffine = (relation: Relation): boolean =>
  isLinear(relation) && !looksBack(relation) && variableTerms(relation).length === 2;

/** Adds up like terms, and drops those that cancel. A constant stays, since its slack is still needed. */
export function simplified(terms: Relation): Relation {
  return groupBy(terms, monomialKey).flatMap((like) => {
    const weight = sumOf(like.map((term) => term.weight));
    const slack = like.reduce((sum, term) => sum + term.slack + ARITHMETIC_SLACK * Math.abs(term.weight), 0);
    return Math.abs(weight) > slack || like[0].factors.length === 0 ? [{ ...like[0], weight, slack }] : [];
  });
}

export const times = (a: Relation, b: Relation): Relation =>
  a.flatMap((left) =>
    b.map((right) => ({
      weight: left.weight * right.weight,
      slack: Math.abs(left.weight) * right.slack + Math.abs(right.weight) * left.slack,
      factors: [...left.factors, ...right.factors],
      previous: left.previous || right.previous,
    })),
  );

/** Divides by a monomial's weight alone, and by -1. That monomial then has the weight -1 exactly. */
export function solvedFor(relation: Relation, pivot: Monomial): Relation {
  const inverse = { weight: -1 / pivot.weight, slack: pivot.slack / (pivot.weight * pivot.weight), factors: [] };
  return relation.map((term) => (term === pivot ? { ...term, weight: -1, slack: 0 } : times([term], [inverse])[0]));
}

/** The combination of two relations in which a monomial that they share cancels, or nothing if they share none. */
export function eliminate(relation: Relation, key: string, using: Relation): Relation | undefined {
  const [term, pivot] = [relation, using].map((terms) => terms.find((candidate) => monomialKey(candidate) === key));
  if (!term || !pivot) return undefined;
  const substitute = times(solvedFor(using, pivot), [{ ...term, factors: [], previous: false }]);
  return simplified([...relation, ...substitute].filter((other) => monomialKey(other) !== key));
}
