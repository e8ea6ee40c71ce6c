import { dayLength } from "../../../frame/time/step.js";
import type { ColumnIndex } from "../../../index/column-index.js";
import { defineKernel } from "../../../pool/kernel.js";
import type { Runner } from "../../../pool/runner.js";
import { MOST_EXAMPLE_ROWS } from "../../finding.js";
import { allNumbers, type Operand, type RowSource } from "./operand.js";
import type { RecountOptions, Tally } from "./tally.js";

/** A weight times the product of some columns. Dates and datetimes count in days since 1970. */
export interface Term {
  weight: number;
  /** Positions in the list of columns, from 0. A square repeats one, and a constant has none. */
  factors: number[];
  /** The factors are read from the row before. */
  previous?: boolean;
}

/**
 * A column equals the sum of `terms`, divided by the sum of `divisor` where that has any. A row is tested where both
 * sides are finite, and holds where they differ by at most `tolerance + relativeTolerance * magnitude`. The magnitude is
 * the sum of the absolute terms over the absolute divisor.
 */
export interface Formula {
  terms: Term[];
  divisor: Term[];
  tolerance: number;
  relativeTolerance: number;
}

export interface Identity extends Formula {
  /** The position of the computed column. */
  target: number;
}

const count = defineKernel<{ columns: Operand[]; identities: Identity[]; allowed: number; limit: number }, Tally[]>(
  "count_identities",
);

const explicit = (term: Term): Term => ({ ...term, previous: term.previous ?? false });

/** Tests formulas over the same number or time columns. */
export function countIdentities(
  indexes: readonly ColumnIndex[],
  identities: readonly Identity[],
  runner: Runner,
  { limit = MOST_EXAMPLE_ROWS, allowed = Infinity }: RecountOptions = {},
  source: RowSource = allNumbers,
): Promise<Tally[]> {
  return runner.run(count, {
    columns: indexes.map((index) => ({ numbers: source(index), divisor: dayLength(index), whole: false })),
    identities: identities.map((identity) => ({
      ...identity,
      terms: identity.terms.map(explicit),
      divisor: identity.divisor.map(explicit),
    })),
    allowed,
    limit,
  });
}
