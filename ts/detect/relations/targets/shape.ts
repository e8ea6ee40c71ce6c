// How a response runs along a number: as a line, a step or a curve.
import { type Group, groupMeans } from "../groups.js";
import { roundestBetween } from "../slices/conditions.js";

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

function bandsOf(xs: number[], ys: number[], starts: (at: number, sinceLast: number) => boolean): Shape["bands"] {
  const firsts = [0];
  const codes = xs.map((x, at) => {
    if (at > 0 && x > xs[at - 1] && starts(at, at - firsts[firsts.length - 1])) firsts.push(at);
    return firsts.length;
  });
  return groupMeans(codes, ys).map((band, at) => ({ ...band, middle: xs[firsts[at] + (band.rows >> 1)] }));
}

export function shapeOf(numbers: Float64Array, response: Float64Array): Shape {
  const order = Array.from(numbers.keys()).filter((at) => Number.isFinite(numbers[at] + response[at]));
  order.sort((a, b) => numbers[a] - numbers[b]);
  const [xs, ys, rows] = [order.map((at) => numbers[at]), order.map((at) => response[at]), order.length];
  const size = Math.max(rows / MOST_BANDS, Math.min(FEWEST_BAND_ROWS, rows / 3));
  const isFull = (at: number, sinceLast: number): boolean => sinceLast >= Math.floor(size) && rows - at >= size / 2;

  // Each shape is judged by the sum of squares that it explains.
  const [meanX, meanY] = [xs, ys].map((values) => values.reduce((sum, value) => sum + value / rows, 0));
  let [xx, xy, yy, below, byStep, stepAt] = [0, 0, 0, 0, 0, 0];
  xs.forEach((x, at) => {
    const explained = at > 0 && x > xs[at - 1] ? (below * below * rows) / (at * (rows - at)) : 0;
    if (explained > byStep) [byStep, stepAt] = [explained, at];
    const [dx, dy] = [x - meanX, ys[at] - meanY];
    xx += dx * dx;
    xy += dx * dy;
    yy += dy * dy;
    below += dy;
  });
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
