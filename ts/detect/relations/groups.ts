// Summaries of the sample by group, for the few findings that are stated.
import { type Cell, cellOfNumber } from "../../column/cell.js";
import type { NumberCol } from "../../column/typed-col.js";
import { isTime } from "../../frame/time/step.js";
import type { BarsChart, GridChart } from "../chart.js";
import { labelOf } from "../wording.js";
import { commonLevels, levelCell, type Variable } from "./variables.js";

export interface GroupMean {
  /** The group's level, or the middle value of a band of numbers. */
  value: Cell;
  rows: number;
  mean: Cell;
}

export interface Group {
  code: number;
  rows: number;
  mean: number;
}

const MOST_BARS = 12;

/** A group with a smaller share of an average group's rows has too unsteady a mean to quote. */
const LEAST_SHARE_OF_AVERAGE = 0.1;
const FEWEST_QUOTED_ROWS = 5;

/** Each number is divided before it is added, so that the largest doubles do not overflow. */
export function averageOf(numbers: Float64Array): number {
  let mean = 0;
  for (let at = 0; at < numbers.length; at++) mean += numbers[at] / numbers.length;
  return mean;
}

/** In code order. Rows whose number is not finite are left out. */
export function groupMeans(codes: ArrayLike<number>, numbers: ArrayLike<number>): Group[] {
  const groups: Group[] = [];
  for (let at = 0; at < codes.length; at++) {
    const code = codes[at];
    if (code === 0 || !Number.isFinite(numbers[at])) continue;
    groups[code] ??= { code, rows: 0, mean: 0 };
    const group = groups[code];
    group.rows++;
    group.mean += numbers[at] / group.rows - group.mean / group.rows;
  }
  return groups.filter(Boolean);
}

/** The share of the numbers' variance that lies between the groups. Every row must be in one. */
export function betweenShare(codes: ArrayLike<number>, numbers: Float64Array): number {
  const finite = numbers.filter(Number.isFinite);
  const mean = averageOf(finite);
  const between = groupMeans(codes, numbers).reduce(
    (sum, group) => sum + group.rows * (group.mean - mean) * (group.mean - mean),
    0,
  );
  return between / finite.reduce((sum, number) => sum + (number - mean) * (number - mean), 0);
}

/** The groups large enough to quote, lowest mean first. */
export function quotable(groups: readonly Group[]): Group[] {
  const average = groups.reduce((rows, group) => rows + group.rows, 0) / groups.length;
  const large = groups.filter(({ rows }) => rows >= Math.max(FEWEST_QUOTED_ROWS, average * LEAST_SHARE_OF_AVERAGE));
  return (large.length > 1 ? large : groups).toSorted((a, b) => a.mean - b.mean);
}

/** 1 where a variable has a level, 0 where it has another, and NaN where it is missing. */
export function indicatorOf({ codes }: Variable, level: number): Float64Array {
  const flags = new Float64Array(codes.length);
  for (let at = 0; at < codes.length; at++) flags[at] = codes[at] === 0 ? Number.NaN : Number(codes[at] === level);
  return flags;
}

/** A statistic of a variable: a date where its cells are dates, and otherwise the number. */
export const statisticCell = ({ column: { usable } }: Variable, value: number): Cell =>
  isTime(usable) ? cellOfNumber(usable.column as NumberCol, Math.round(value)) : value;

/** The lowest and highest of some groups, which are in order of their means. */
export function groupBars(by: Variable, groups: readonly Group[], y: BarsChart["y"], highlighted?: number): BarsChart {
  const shown = groups.filter(
    ({ code }, at) => at < MOST_BARS / 2 || at >= groups.length - MOST_BARS / 2 || code === highlighted,
  );
  const labels = shown.map(({ code }) => labelOf(levelCell(by, code)));
  const marked = shown.flatMap(({ code }, at) => (code === highlighted ? [at] : []));
  return {
    type: "bars",
    y,
    labels,
    values: shown.map(({ mean }) => mean),
    ...(marked.length > 0 && { highlighted: marked }),
  };
}

export interface Crosstab {
  rowCodes: number[];
  columnCodes: number[];
  counts: number[][];
}

/** For each of a variable's codes, its place among some of them, or -1. */
function placesByCode({ column }: Variable, some: readonly number[]): Int8Array {
  const places = new Int8Array(column.usable.distinct + 1).fill(-1);
  for (const [place, code] of some.entries()) places[code] = place;
  return places;
}

/** The sample's counts for the commonest levels of two variables, and for any `wanted` pair of codes. */
export function crosstab(a: Variable, b: Variable, most: number, wanted?: readonly number[]): Crosstab {
  const [rowCodes, columnCodes] = [a, b].map((variable, side) => {
    const codes = [...new Set([...(wanted ? [wanted[side]] : []), ...commonLevels(variable, most)])];
    return codes.slice(0, most).sort((x, y) => x - y);
  });
  const rowOf = placesByCode(a, rowCodes);
  const columnOf = placesByCode(b, columnCodes);
  const counts = rowCodes.map(() => columnCodes.map(() => 0));
  for (let at = 0; at < a.codes.length; at++) {
    const row = rowOf[a.codes[at]];
    const column = columnOf[b.codes[at]];
    if (row >= 0 && column >= 0) counts[row][column]++;
  }
  return { rowCodes, columnCodes, counts };
}

export function gridChart(a: Variable, b: Variable, marked: readonly number[]): GridChart {
  const { rowCodes, columnCodes, counts } = crosstab(a, b, MOST_BARS, marked);
  return {
    type: "grid",
    rowTitle: a.column.name,
    columnTitle: b.column.name,
    rowLabels: rowCodes.map((code) => labelOf(levelCell(a, code))),
    columnLabels: columnCodes.map((code) => labelOf(levelCell(b, code))),
    counts,
    highlighted: [{ row: rowCodes.indexOf(marked[0]), column: columnCodes.indexOf(marked[1]) }],
  };
}
