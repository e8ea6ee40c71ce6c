import { type Cell, decimalCell } from "../../column/cell.js";
import { numberColumn } from "../../column/kernel-column.js";
import type { F64Col, I64Col } from "../../column/typed-col.js";
import type { ColumnIndex, NumberSummary } from "../../index/column-index.js";
import { meanDeviation } from "../kernels.js";
import type { Work } from "../work.js";
import type { Stored } from "./replace-cells.js";

const DEFAULT_FACTORS = { iqr: 1.5, zscore: 3 };

/** A normal distribution's IQR (1.349 sd) over its mean absolute deviation (0.798 sd). */
const IQR_PER_MEAN_DEVIATION = 1.6906950787902986;

/** Digits past these are the noise of scaling, and must not push a fence outward. */
const SAFE_DIGITS = 15;

/** One bound, as kernels compare it, as the column stores it, and as the audit shows it. */
export interface Fence {
  value: number;
  stored: Stored;
  cell: Cell;
}

export interface Fences {
  lower: Fence;
  upper: Fence;
  /** The quartiles are equal, and the mean deviation stood in for the distance between them. */
  isStandIn: boolean;
}

/** The number of decimal places, for a column that is stored as integers. */
export const placesOf = (column: I64Col | F64Col): number | undefined =>
  column.kind === "I64" ? (column.scale ?? 0) : column.exact?.scale;

const finite = (value: number): number => Math.max(-Number.MAX_VALUE, Math.min(Number.MAX_VALUE, value)) + 0;

function fenceAt(bound: number, places: number | undefined, outward: (value: number) => number): Fence {
  if (places === undefined) return { value: finite(bound), stored: finite(bound), cell: finite(bound) };
  const scaled = places === 0 ? bound : Number((bound * Number(`1e${places}`)).toPrecision(SAFE_DIGITS));
  const stored = BigInt(outward(finite(scaled)));
  return { value: Number(`${stored}e${-places}`), stored, cell: decimalCell(stored, places) };
}

export function fencesAt(column: I64Col | F64Col, lower: number, upper: number, isStandIn = false): Fences {
  const places = placesOf(column);
  return { lower: fenceAt(lower, places, Math.floor), upper: fenceAt(upper, places, Math.ceil), isStandIn };
}

/** From the finite values of a column that has some. */
export async function fencesOf(index: ColumnIndex, { options, runner }: Work): Promise<Fences> {
  const column = index.column as I64Col | F64Col;
  const { mean, sd, percentiles } = index.numbers as NumberSummary;
  const { outlierMethod = "iqr", outlierFactor = DEFAULT_FACTORS[outlierMethod] } = options;
  const around = (low: number, high: number, spread: number, isStandIn = false): Fences =>
    fencesAt(column, low - outlierFactor * spread, high + outlierFactor * spread, isStandIn);
  if (outlierMethod === "zscore") return around(mean, mean, sd || 0);
  const [first, third] = [percentiles[25], percentiles[75]];
  if (first < third) return around(first, third, third - first);
  const deviation = await runner.run(meanDeviation, { column: numberColumn(column), centre: first });
  return around(first, third, IQR_PER_MEAN_DEVIATION * deviation, true);
}
