// How a response runs along a number: as a line, a step or a curve.

import { averageOf, type Group, groupMeans } from "../groups.js";
import { roundestBetween } from "../slices/conditions.js";
import type { Variable } from "../variables.js";

export interface Shape {
  shape: "line" | "step" | "curve";
  /** Bands of about equal size in ascending order, each with its middle value. For a step, its two sides. */
  bands: (Group & { middle: number })[];
  /** Where a step is. */
  threshold?: number;
}

const MOST_BANDS = 10;
const FEWEST_BAND_ROWS = 20;

/** A line or a step must account for this much of what the bands explain beyond chance. */
const LEAST_FIT = 0.95;

function bandsOf(
  xs: Float64Array,
  ys: Float64Array,
  starts: (at: number, sinceLast: number) => boolean,
): Shape["bands"] {
  const firsts = [0];
  const codes = new Uint16Array(xs.length);
  for (let at = 0; at < xs.length; at++) {
    if (at > 0 && xs[at] > xs[at - 1] && starts(at, at - firsts[firsts.length - 1])) firsts.push(at);
    codes[at] = firsts.length;
  }
  return groupMeans(codes, ys).map((band, at) => ({ ...band, middle: xs[firsts[at] + (band.rows >> 1)] }));
}

/** The driver's values in ascending order and the response beside them, where both are finite. */
function inOrderOf({ codes, values }: Variable, response: Float64Array): [Float64Array, Float64Array] {
  // A code above a place makes one key, which sorts with no comparison function.
  const keys = new Uint32Array(codes.length);
  let rows = 0;
  for (let at = 0; at < codes.length; at++) {
    if (Number.isFinite(values[at] + response[at])) keys[rows++] = (codes[at] << 16) | at;
  }
  keys.subarray(0, rows).sort();
  const [xs, ys] = [new Float64Array(rows), new Float64Array(rows)];
  for (let at = 0; at < rows; at++) {
    xs[at] = values[keys[at] & 0xffff];
    ys[at] = response[keys[at] & 0xffff];
  }
  return [xs, ys];
}

export function shapeOf(driver: Variable, response: Float64Array): Shape {
  const [xs, ys] = inOrderOf(driver, response);
  const rows = xs.length;
  const size = Math.max(rows / MOST_BANDS, Math.min(FEWEST_BAND_ROWS, rows / 3));
  const isFull = (at: number, sinceLast: number): boolean => sinceLast >= Math.floor(size) && rows - at >= size / 2;

  // Each shape is judged by the sum of squares that it explains.
  const [meanX, meanY] = [xs, ys].map(averageOf);
  let [xx, xy, yy, below, byStep, stepAt] = [0, 0, 0, 0, 0, 0];
  for (let at = 0; at < rows; at++) {
    const explained = at > 0 && xs[at] > xs[at - 1] ? (below * below * rows) / (at * (rows - at)) : 0;
    if (explained > byStep) [byStep, stepAt] = [explained, at];
    const dx = xs[at] - meanX;
    const dy = ys[at] - meanY;
    xx += dx * dx;
    xy += dx * dy;
    yy += dy * dy;
    below += dy;
  }
  const finer = bandsOf(xs, ys, (at, sinceLast) => at === stepAt || sinceLast >= size / 2);
  const byBands = finer.reduce((sum, band) => sum + band.rows * (band.mean - meanY) * (band.mean - meanY), 0);
  const perDegree = (yy - byBands) / Math.max(1, rows - finer.length);
  const needed = LEAST_FIT * (byBands - (2 * finer.length + 4) * perDegree);
  // Choosing where the step is gains a few degrees of freedom by chance.
  const [line, step] = [(xy * xy) / xx, byStep - 4 * perDegree];
  if (!(step > line && step >= needed))
    return { shape: line >= needed ? "line" : "curve", bands: bandsOf(xs, ys, isFull) };
  const threshold = roundestBetween(xs[stepAt - 1], xs[stepAt]);
  return { shape: "step", bands: bandsOf(xs, ys, (at) => at === stepAt), threshold };
}
