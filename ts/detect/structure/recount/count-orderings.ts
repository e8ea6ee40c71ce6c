import { dayLength } from "../../../frame/time/step.js";
import type { ColumnIndex } from "../../../index/column-index.js";
import { defineKernel } from "../../../pool/kernel.js";
import type { Runner } from "../../../pool/runner.js";
import { MOST_EXAMPLE_ROWS } from "../../finding.js";
import { allNumbers, type Operand, type RowSource } from "./operand.js";
import type { RecountOptions, Tally } from "./tally.js";

export interface OrderingCount {
  /** Its position among the pairs that were asked for. */
  pair: number;
  tally: Tally;
  /** The rows in which the two are equal, and those of them in which both are 0. */
  equal: number;
  zeros: number;
}

const count = defineKernel<{ columns: Operand[]; pairs: Uint16Array; allowed: number; limit: number }, OrderingCount[]>(
  "count_orderings",
);

/**
 * Tests `low <= high` for pairs of number or time columns, on the rows where both are present. A datetime is compared
 * with a date by its day, and integers of one scale to their last digit.
 * Pairs with more than `allowed` exceptions are left out.
 */
export function countOrderings(
  pairs: readonly (readonly [low: ColumnIndex, high: ColumnIndex])[],
  runner: Runner,
  { limit = MOST_EXAMPLE_ROWS, allowed = Infinity }: RecountOptions = {},
  source: RowSource = allNumbers,
): Promise<OrderingCount[]> {
  const columns: Operand[] = [];
  const [exact, inDays] = [new Map<ColumnIndex, number>(), new Map<ColumnIndex, number>()];
  const positionOf = (index: ColumnIndex, other: ColumnIndex): number => {
    const whole = index.column.kind === "Datetime" && other.column.kind === "Date";
    const known = whole ? inDays : exact;
    if (!known.has(index)) {
      known.set(index, columns.length);
      columns.push({ numbers: source(index), divisor: whole ? dayLength(index) : 1, whole });
    }
    return known.get(index) as number;
  };
  const positions = new Uint16Array(2 * pairs.length);
  pairs.forEach(([low, high], at) => {
    positions[2 * at] = positionOf(low, high);
    positions[2 * at + 1] = positionOf(high, low);
  });
  return runner.run(count, { columns, pairs: positions, allowed, limit });
}

/** Tests that numbers are whole, or that times are at midnight: that none is above itself rounded down. */
export async function countFractions(index: ColumnIndex, runner: Runner, limit: number): Promise<Tally> {
  const columns = [false, true].map((whole) => ({ numbers: allNumbers(index), divisor: dayLength(index), whole }));
  const [{ tally }] = await runner.run(count, { columns, pairs: Uint16Array.of(0, 1), allowed: Infinity, limit });
  return tally;
}
