// Overlapping sums can be written in many ways. These find the short ways, and tell which relations add nothing.
import { eliminate, monomialKey, type Relation, shapeOf, variableTerms } from "./relation.js";

const MOST_VARIANTS = 100;
/** Relations as short as this are worth having in every form, so that the most natural can be chosen. */
const SHORT = 4;

export const sizeOf = (relation: Relation): number => variableTerms(relation).length;

const vaguenessOf = (relation: Relation): number =>
  Math.max(...variableTerms(relation).map(({ weight, slack }) => slack / Math.abs(weight)));

function shorterCombinations(a: Relation, b: Relation): Relation[] {
  const [shorter, longer] = [sizeOf(a), sizeOf(b)].sort((x, y) => x - y);
  // Swapping a column for its affine copy keeps the length, and may give rounder weights.
  const mostTerms = longer <= SHORT || shorter === 2 ? longer : longer - 1;
  return variableTerms(a).flatMap((term) => {
    const combined = eliminate(a, monomialKey(term), b);
    return combined && sizeOf(combined) >= 2 && sizeOf(combined) <= mostTerms ? [combined] : [];
  });
}

/**
 * The relations, and what cancelling between two of them at a time gives that is no longer. Of two with the same
 * terms, the more precise is kept.
 */
export function withShorterForms(relations: readonly Relation[]): Relation[] {
  const byShape = new Map<string, Relation>();
  function add(relation: Relation): void {
    const known = byShape.get(shapeOf(relation));
    if (!known || vaguenessOf(relation) < vaguenessOf(known)) byShape.set(shapeOf(relation), relation);
  }
  relations.forEach(add);
  const most = byShape.size + MOST_VARIANTS;
  const withColumn = new Map<string, Relation[]>();
  // The loop also visits what it adds.
  for (const relation of byShape.values()) {
    const keys = variableTerms(relation).map(monomialKey);
    for (const earlier of new Set(keys.flatMap((key) => withColumn.get(key) ?? []))) {
      if (byShape.size < most) shorterCombinations(relation, earlier).forEach(add);
    }
    for (const key of keys) withColumn.set(key, [...(withColumn.get(key) ?? []), relation]);
  }
  return [...byShape.values()];
}

/** The linear span of some relations, kept in echelon form. */
export class Span {
  readonly #rows: Relation[] = [];

  #reduce(relation: Relation): Relation {
    const reduced = this.#rows.reduce((rest, row) => eliminate(rest, monomialKey(row[0]), row) ?? rest, relation);
    return variableTerms(reduced);
  }

  has(relation: Relation): boolean {
    return this.#reduce(relation).length === 0;
  }

  add(relation: Relation): void {
    this.#rows.push(this.#reduce(relation));
  }
}
