// A slice as a report states it: conditions on cells, which find its rows again in the whole table.
import { type Cell, cellAt } from "../../../column/cell.js";
import { lastAtMost } from "../../../column/chunked.js";
import type { FrameColumn } from "../../../frame/frame.js";
import type { ColumnIndex } from "../../../index/column-index.js";
import { type RowCondition, type RowSelection, selectRows, wherePresent } from "../../../index/select-rows.js";
import type { Runner } from "../../../pool/runner.js";
import { groupBy } from "../../group-by.js";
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

/** The first and last code that meet a term. */
const spanOf = ({ relation, code }: Term): [number, number] => [
  relation === "<=" ? 1 : code,
  relation === ">=" ? Infinity : code,
];

/** 1 for each place in the sample that meets every term, and 0 for the others. */
export function flagsMeeting(terms: readonly Term[], sampled: number): Uint8Array {
  const flags = new Uint8Array(sampled).fill(1);
  for (const term of terms) {
    const { codes } = term.variable;
    const [first, last] = spanOf(term);
    for (let at = 0; at < sampled; at++) if (codes[at] < first || codes[at] > last) flags[at] = 0;
  }
  return flags;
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

/** The value of a sorted list that only a few of its rows lie under. */
const nearLowest = (sorted: Float64Array): number => sorted[Math.min(SPARE_ROWS, sorted.length >> 3)];

function thresholdOf(term: Term, others: readonly Term[], belongs?: (at: number) => boolean): Condition {
  const { values, column } = term.variable;
  // A depth is a value, signed so that the rows which meet the term are the deepest.
  const inward = term.relation === ">=" ? 1 : -1;
  const meetsOthers = flagsMeeting(others, values.length);
  const meetsTerm = flagsMeeting([term], values.length);
  const unsorted = new Float64Array(values.length);
  let [count, outside] = [0, 0];
  for (let at = 0; at < values.length; at++) {
    if (!meetsOthers[at] || !Number.isFinite(values[at])) continue;
    unsorted[count++] = values[at] * inward;
    outside += 1 - meetsTerm[at];
  }
  const depths = unsorted.subarray(0, count).sort();
  const edge = nearLowest(depths.subarray(outside));
  let outer = -Infinity;
  for (let at = 0; at < values.length; at++) {
    const depth = values[at] * inward;
    if (meetsOthers[at] && depth > outer && depth < edge && !(belongs?.(at) ?? meetsTerm[at])) outer = depth;
  }
  if (outer === -Infinity) outer = depths[outside];
  const chosen = roundestBetween(outer, nearLowest(depths.subarray(lastAtMost(depths, outer) + 1)) ?? outer);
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
      belongs,
    );
  });

/** Enough to reach the next double, and less than any two values that differ in their fifteenth digit. */
const hairBeside = (bound: number): number => Math.abs(bound) * Number.EPSILON || Number.MIN_VALUE;

function codesOf({ value }: Condition, { levels, column }: ColumnIndex): number[] {
  const code = (levels?.firstRows.findIndex((row) => cellAt(column, row) === value) ?? -1) + 1;
  return code > 0 ? [code] : [];
}

/** The two ends of a range make one test, so that its column is sent once. */
export const rowConditions = (conditions: readonly Condition[], columns: readonly FrameColumn[]): RowCondition[] =>
  groupBy(conditions, (condition) => (condition.is === "=" ? condition : condition.column)).map((ends) => {
    const { usable: index } = columns.find(({ name }) => name === ends[0].column) as FrameColumn;
    if (ends[0].is === "=") return { index, codes: codesOf(ends[0], index) };
    const range = { index, min: -Infinity, max: Infinity };
    for (const { is, value } of ends) {
      const bound = Number(value);
      const hair = is === "<" || is === ">" ? hairBeside(bound) : 0;
      if (is.startsWith(">")) range.min = bound + hair;
      else range.max = bound - hair;
    }
    return range;
  });

/** Tests that the columns are present, for those that ever are not. */
export const whereAllPresent = (columns: readonly FrameColumn[]): RowCondition[] =>
  columns.filter(({ usable }) => usable.missing > 0).map(({ usable }) => wherePresent(usable));

/** The rows of a slice that have the last of a finding's columns. */
export const rowsOfSlice = (
  conditions: readonly Condition[],
  columns: readonly FrameColumn[],
  runner: Runner,
  limit?: number,
): Promise<RowSelection> =>
  selectRows([...rowConditions(conditions, columns), ...whereAllPresent(columns.slice(-1))], runner, limit);

const WORDS = { "=": "is", "<": "is under", "<=": "is at most", ">": "is over", ">=": "is at least" };

export const showConditions = (conditions: readonly Condition[]): string =>
  conditions
    .map(({ column, is, value }, at) => {
      const test = `${WORDS[is]} ${showCell(value)}`;
      return column === conditions[at - 1]?.column ? test.slice("is ".length) : `${column} ${test}`;
    })
    .join(" and ");
