// Proposes row-to-row differences and running totals. They need neighbouring rows, which the sample lacks.
import type { FrameColumn } from "../../../frame/frame.js";
import { dayLength } from "../../../frame/time/step.js";
import type { PassContext } from "../../detector.js";
import { usableNumber } from "../row-view.js";
import { FEWEST_ROWS } from "./blocks.js";
import { type Feature, fitFeatures, relationOf } from "./fit-features.js";
import { monomial, type Relation } from "./relation.js";

const HEAD_ROWS = 49;
const MOST_COLUMNS = 64;
const MOST_SEARCHED_TERMS = 6;
/** A column that lacks more of the first rows would cost the others too many. */
const MOST_MISSING_ROWS = 4;

export async function proposeChanges(
  columns: readonly FrameColumn[],
  { frame, runner }: PassContext,
): Promise<Relation[]> {
  const head = Array.from({ length: Math.min(frame.rowCount, HEAD_ROWS) }, (_, row) => row);
  const series = columns
    .slice(0, MOST_COLUMNS)
    .map((column) => ({
      column,
      values: head.map((row) => usableNumber(column.usable, row) / dayLength(column.usable)),
    }))
    .filter(({ values }) => values.filter((value) => !Number.isFinite(value)).length <= MOST_MISSING_ROWS);
  const rows = head.filter((row) => series.every(({ values }) => Number.isFinite(values[row] + values[row - 1])));
  if (rows.length < FEWEST_ROWS) return [];
  const levels = series
    .filter(({ column }) => column.role !== "flag")
    .map(
      ({ column, values }): Feature => ({ expression: [monomial(1, column)], values: rows.map((row) => values[row]) }),
    );
  const changes = series
    .filter(({ column }) => column.role === "measure" || column.role === "time")
    .map(
      ({ column, values }): Feature => ({
        expression: [monomial(1, column), { ...monomial(-1, column), previous: true }],
        values: rows.map((row) => values[row] - values[row - 1]),
      }),
    );
  return (await fitFeatures(changes, levels, MOST_SEARCHED_TERMS, runner)).map(relationOf);
}
