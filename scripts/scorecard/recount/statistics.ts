import { bisectLeft, bisectRight, flatRollup, mean, rollup, sum } from "d3-array";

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

/** Ranks in which tied values share their mean. */
export function midRanks(values: number[]): number[] {
  const sorted = values.toSorted((a, b) => a - b);
  return values.map((value) => (bisectLeft(sorted, value) + bisectRight(sorted, value)) / 2);
}

/** Each value, less the mean of its group. The groups hold positions. */
export function centredWithin(values: number[], groups: number[][]): number[] {
  const centred = values.map(() => Number.NaN);
  for (const group of groups) {
    const centre = mean(group, (row) => values[row]) as number;
    for (const row of group) centred[row] = values[row] - centre;
  }
  return centred;
}

export function eta(values: number[], groups: number[][]): number {
  const squares = (within: number[][]): number => sum(centredWithin(values, within), (value) => value * value);
  return Math.sqrt(1 - squares(groups) / squares([groups.flat()]));
}

export function cramersV(xs: unknown[], ys: unknown[]): number {
  const [xCounts, yCounts] = [xs, ys].map((cells) =>
    rollup(
      cells,
      ({ length }) => length,
      (cell) => cell,
    ),
  );
  const cells = flatRollup(
    [...xs.keys()],
    ({ length }) => length,
    (row) => xs[row],
    (row) => ys[row],
  );
  const phiSquared = sum(cells, ([x, y, count]) => count ** 2 / Number(xCounts.get(x)) / Number(yCounts.get(y))) - 1;
  return Math.sqrt(phiSquared / (Math.min(xCounts.size, yCounts.size) - 1));
}
