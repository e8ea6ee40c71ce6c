import { mean, sum } from "d3-array";

/** Over the rows where both are numbers. NaN where either is constant. */
export function pearson(allXs: number[], allYs: number[]): number {
  const rows = [...allXs.keys()].filter((row) => Number.isFinite(allXs[row]) && Number.isFinite(allYs[row]));
  const [xs, ys] = [allXs, allYs].map((values) => {
    const centre = mean(rows, (row) => values[row]) as number;
    return rows.map((row) => values[row] - centre);
  });
  const dot = (a: number[], b: number[]): number => sum(a, (value, at) => value * b[at]);
  return dot(xs, ys) / Math.sqrt(dot(xs, xs) * dot(ys, ys));
}
