import { cellAt } from "../../../column/cell.js";
import type { ColumnIndex } from "../../../index/column-index.js";
import { selectRows } from "../../../index/select-rows.js";
import type { Runner } from "../../../pool/runner.js";
import { numberOfCell } from "../number-of-cell.js";
import { usableNumber, viewOfRows } from "../row-view.js";
import type { Condition } from "./condition.js";

/** Far more than lie between two sampled values. */
const MOST_ROWS = 16_384;

/**
 * A bound that is a sampled value lies a little short of the true one, which would make exceptions of the rows between.
 * This moves it outwards for as long as every row is `missing` in the target, or every row is not.
 */
export async function widenBound(
  condition: Condition,
  cause: ColumnIndex,
  target: { index: ColumnIndex; missing: boolean },
  runner: Runner,
): Promise<Condition> {
  const outwards = condition.atMost === undefined ? -1 : 1;
  const bound = numberOfCell(condition.atMost ?? condition.atLeast ?? null, cause.column);
  const distanceOf = (value: number): number => outwards * (value - bound);
  let next = outwards * Infinity;
  for (const value of cause.sample.values)
    if (distanceOf(value) > 0 && distanceOf(value) < distanceOf(next)) next = value;
  // Both ends are left out, since either may have most of the rows.
  const conditions = [{ index: cause, min: justAbove(Math.min(bound, next)), max: -justAbove(-Math.max(bound, next)) }];
  const { count, rows } = await selectRows(conditions, runner, MOST_ROWS);
  if (count > rows.length) return condition;
  const codes = await viewOfRows(rows, runner).codes(target.index);
  const between = Array.from(rows, (row, at) => ({
    row,
    distance: distanceOf(usableNumber(cause, row)),
    fits: (codes[at] === 0) === target.missing,
  })).sort((a, b) => a.distance - b.distance);
  const firstMisfit = between.find(({ fits }) => !fits)?.distance ?? Infinity;
  const last = between.findLast(({ distance }) => distance < firstMisfit);
  if (!last) return condition;
  return { [outwards > 0 ? "atMost" : "atLeast"]: cellAt(cause.column, last.row) };
}

const justAbove = (value: number): number =>
  Number.isFinite(value) ? value + Math.max(Number.MIN_VALUE, Math.abs(value) * Number.EPSILON) : value;
