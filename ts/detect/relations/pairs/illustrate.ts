// What makes a link concrete: the groups at its ends, the levels that go together, and a picture.
import type { Cell } from "../../../column/cell.js";
import type { Frame } from "../../../frame/frame.js";
import type { Chart } from "../../chart.js";
import { scatterChart } from "../../column-charts.js";
import { sumOf } from "../../stats/sum-of.js";
import {
  crosstab,
  type Group,
  type GroupMean,
  gridChart,
  groupBars,
  groupMeans,
  indicatorOf,
  quotable,
} from "../groups.js";
import { levelCell } from "../variables.js";
import type { Recount } from "./recount.js";
import type { Link } from "./score.js";

export interface LinkDetails {
  /** For xi: Pearson's r. */
  correlation?: number;
  /** For eta: of the groups that are large enough to quote, those with the lowest and the highest mean. */
  extremes?: GroupMean[];
  /**
   * For Cramér's V: the two levels that go together most, and the second's share of the first's rows and of the others.
   */
  example?: { values: Cell[]; share: number; shareElsewhere: number };
}

type Illustration = LinkDetails & { chart(): Chart };

const MOST_EXAMPLE_LEVELS = 32;

const groupsIn = ({ counts, means }: Recount): Group[] =>
  Array.from(counts, (rows, level) => ({ code: level + 1, rows, mean: means[level] })).filter(({ rows }) => rows > 0);

/** For each level of the first column, the share of its rows that have one of the `levels` of the second. */
function sharesIn({ counts }: Recount, levels: number, code: number): Group[] {
  const groups: Group[] = [];
  for (let start = 0; start < counts.length; start += levels) {
    const rows = sumOf(counts.subarray(start, start + levels));
    if (rows > 0) groups.push({ code: start / levels + 1, rows, mean: counts[start + code - 1] / rows });
  }
  return groups;
}

function groupDetails({ from, to }: Link, recount?: Recount): Illustration {
  const groups = quotable(recount ? groupsIn(recount) : groupMeans(from.codes, to.values));
  const extremes = [groups[0], groups[groups.length - 1]].map(({ code, rows, mean }) => ({
    value: levelCell(from, code),
    rows,
    mean,
  }));
  return { extremes, chart: () => groupBars(from, groups, { label: `mean ${to.column.name}`, scale: "number" }) };
}

function labelDetails({ from, to }: Link, recount?: Recount): Illustration {
  const { rowCodes, columnCodes, counts } = crosstab(from, to, MOST_EXAMPLE_LEVELS);
  const [byRow, byColumn] = [
    counts.map(sumOf),
    columnCodes.map((_, column) => sumOf(counts.map((row) => row[column]))),
  ];
  const all = sumOf(byRow);
  let [most, codes] = [-Infinity, [rowCodes[0], columnCodes[0]]];
  counts.forEach((cells, row) => {
    cells.forEach((count, column) => {
      const expected = (byRow[row] * byColumn[column]) / all;
      const excess = (count - expected) / Math.sqrt(count + expected);
      if (excess > most) [most, codes] = [excess, [rowCodes[row], columnCodes[column]]];
    });
  });
  const groups = recount
    ? sharesIn(recount, to.column.usable.distinct, codes[1])
    : groupMeans(from.codes, indicatorOf(to, codes[1]));
  const shareOf = (isInside: boolean): number => {
    const chosen = groups.filter(({ code }) => (code === codes[0]) === isInside);
    return (
      sumOf(chosen.map(({ rows, mean }) => Math.round(rows * mean))) /
      Math.max(1, sumOf(chosen.map(({ rows }) => rows)))
    );
  };
  const example = {
    values: [levelCell(from, codes[0]), levelCell(to, codes[1])],
    share: shareOf(true),
    shareElsewhere: shareOf(false),
  };
  return { example, chart: () => gridChart(from, to, codes) };
}

export function illustrate(link: Link, frame: Frame, recount?: Recount): Illustration {
  if (link.measure === "eta") return groupDetails(link, recount);
  if (link.measure === "cramers-v") return labelDetails(link, recount);
  const chart = () => scatterChart(frame, link.from.column, link.to.column);
  return link.measure === "xi" ? { correlation: link.score.pearson, chart } : { chart };
}
