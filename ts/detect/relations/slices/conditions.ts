// A slice as a report states it: conditions on cells, which find its rows again in the whole table.
import { type Cell, cellAt } from "../../../column/cell.js";
import type { FrameColumn } from "../../../frame/frame.js";
import { type RowCondition, type RowSelection, selectRows, wherePresent } from "../../../index/select-rows.js";
import type { Runner } from "../../../pool/runner.js";
import { showCell } from "../../wording.js";
import { levelCell } from "../variables.js";
import type { Term } from "./search.js";

/** No row meets one where its column is missing or masked. */
export interface Condition {
  column: string;
  is: "=" | "<" | "<=" | ">" | ">=";
  value: Cell;
}

/** So many rows on the inner side of a threshold may be given up for a rounder one. */
const SPARE_ROWS = 6;

const meetsTerm = ({ variable: { codes }, relation, code }: Term, at: number): boolean =>
  relation === "=" ? codes[at] === code : relation === ">=" ? codes[at] >= code : codes[at] <= code && codes[at] > 0;

/** The places in the sample that meet every term. */
export function placesMeeting(terms: readonly Term[], sampled: number): number[] {
  const places = [];
  for (let at = 0; at < sampled; at++) if (terms.every((term) => meetsTerm(term, at))) places.push(at);
  return places;
}

/** The number with the fewest digits from `low` to `high`, both included. Of several, the first above `low`. */
export function roundestBetween(low: number, high: number): number {
  if (low <= 0 && high >= 0) return 0;
  const largest = Number(Math.max(-low, high).toExponential().split("e")[1]);
  for (let exponent = largest; exponent > largest - 15; exponent--) {
    const steps = Math.floor(low / Number(`1e${exponent}`));
    const fitting = [steps + 1, steps + 2, steps]
      .map((count) => Number(`${count}e${exponent}`))
      .find((round) => round >= low && round <= high);
    if (fitting !== undefined) return fitting;
  }
  return high;
}

function thresholdOf(term: Term, others: readonly Term[], belongs: (at: number) => boolean): Condition {
  const { values, column } = term.variable;
  const inward = term.relation === ">=" ? 1 : -1;
  const places = placesMeeting(others, values.length).filter((at) => Number.isFinite(values[at]));
  const depths = (chosen: number[]): Float64Array => Float64Array.from(chosen, (at) => values[at] * inward).sort();
  const inside = depths(places.filter((at) => meetsTerm(term, at)));
  const edge = inside[Math.min(SPARE_ROWS, inside.length >> 3)];
  const outer = depths(places.filter((at) => !belongs(at) && values[at] * inward < edge)).at(-1) ?? inside[0];
  const beyond = depths(places).filter((depth) => depth > outer);
  const chosen = roundestBetween(outer, beyond[Math.min(SPARE_ROWS, beyond.length >> 3)] ?? outer);
  const is = chosen === outer && outer < edge ? (inward > 0 ? ">" : "<") : term.relation;
  return { column: column.name, is, value: chosen * inward + 0 };
}

export const levelCondition = ({ variable, code }: Pick<Term, "variable" | "code">): Condition => ({
  column: variable.column.name,
  is: "=",
  value: levelCell(variable, code),
});

/** Each threshold becomes the roundest number that keeps out the nearest sampled row that does not belong. */
export const conditionsOf = (terms: readonly Term[], belongs?: (at: number) => boolean): Condition[] =>
  terms.map((term) => {
    if (term.relation === "=") return levelCondition(term);
    return thresholdOf(
      term,
      terms.filter((other) => other !== term),
      belongs ?? ((at) => meetsTerm(term, at)),
    );
  });

export function rowConditions(conditions: readonly Condition[], columns: readonly FrameColumn[]): RowCondition[] {
  return conditions.map(({ column, is, value }) => {
    const { usable: index } = columns.find(({ name }) => name === column) as FrameColumn;
    if (is === "=") {
      const code = (index.levels?.firstRows.findIndex((row) => cellAt(index.column, row) === value) ?? -1) + 1;
      return { index, codes: code > 0 ? [code] : [] };
    }
    const bound = Number(value);
    // Enough to reach the next double, and less than any two values that differ in their fifteenth digit.
    const hair = is.length === 1 ? Math.abs(bound) * Number.EPSILON || Number.MIN_VALUE : 0;
    return is[0] === ">" ? { index, min: bound + hair, max: Infinity } : { index, min: -Infinity, max: bound - hair };
  });
}

/** The rows of a slice that have the last of a finding's columns. */
export const rowsOfSlice = (
  conditions: readonly Condition[],
  columns: readonly FrameColumn[],
  runner: Runner,
  limit?: number,
): Promise<RowSelection> =>
  selectRows([...rowConditions(conditions, columns), wherePresent(columns[columns.length - 1].usable)], runner, limit);

const WORDS = { "=": "is", "<": "is under", "<=": "is at most", ">": "is over", ">=": "is at least" };

export const showConditions = (conditions: readonly Condition[]): string =>
  conditions
    .map(({ column, is, value }, at) => {
      const test = `${WORDS[is]} ${showCell(value)}`;
      return column === conditions[at - 1]?.column ? test.slice("is ".length) : `${column} ${test}`;
    })
    .join(" and ");
