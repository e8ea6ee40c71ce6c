import { type Cell, cellAt, cellOfNumber } from "../../column/cell.js";
import type { NumberCol } from "../../column/typed-col.js";
import { rowsIn } from "../../frame/ends.js";
import type { FrameColumn, Placeholder } from "../../frame/frame.js";
import type { ColumnIndex } from "../../index/column-index.js";
import type { RowCondition } from "../../index/select-rows.js";
import type { BarsChart, Chart } from "../chart.js";
import { histogramChart, topValuesChart } from "../column-charts.js";
import { defineDetector, type PassContext } from "../detector.js";
import type { Statement } from "../finding.js";
import { countOf, labelOf, rowsOutOf, showCell, showList, showShare, showStatistic } from "../wording.js";
import { examplesWhere, rowsWhere, unionOf, whereSameAs } from "./rows-where.js";
import { type Candidate, type Described, foldBy, strongest } from "./strongest.js";

/** `rows` is the table's row count, and there are no `exceptions`. The examples are from the first column. */
export interface SentinelEvidence {
  value: Cell;
  /** Cells that hold it, in all the columns. */
  count: number;
  /** Cells that hold it, in each column. */
  counts: number[];
  /** For one column of numbers or dates: its finite values, leaving out all its placeholders. */
  without?: { min: Cell; max: Cell; mean: Cell };
  /** For one column of numbers: its mean as it is. */
  meanWith?: Cell;
  /** The column is text only because of cells like these. */
  makesText?: true;
}

/** A value that stands for missing in more columns than this is one finding. */
const MOST_APART = 3;

/** A smaller change of the mean is not worth its words. */
const LEAST_SHIFT = 0.02;

interface Holder extends Candidate {
  placeholder: Placeholder;
}

/** Among numbers it bends each column in its own way. Among labels there is no more to say of each. */
const isOneFinding = (holders: readonly Holder[]): boolean =>
  holders.length > MOST_APART || holders.every(({ column }) => !column.usable.numbers);

/** A number that is taken at face value bends every statistic. A word is at worst one more label. */
function scoreOf({ strays }: FrameColumn, { masked, count }: Placeholder, rowCount: number): number {
  const weight = Math.min(1, Math.sqrt((10 * count) / rowCount));
  if (typeof masked === "number") return (masked === 0 ? 72 : 78) + 10 * weight;
  return (strays ? 72 : 52) + 16 * weight;
}

function whereHeld({ raw, strays }: FrameColumn, { masked, firstRow }: Placeholder): Promise<RowCondition> {
  return whereSameAs(typeof masked === "number" && strays ? strays.parsed : raw, firstRow);
}

function statistics({ raw, usable, strays }: FrameColumn, { masked }: Placeholder): Partial<SentinelEvidence> {
  if (!usable.numbers) return {};
  const cell = (value: number): Cell => cellOfNumber(usable.column as NumberCol, value);
  const { min, max, mean } = usable.numbers;
  const without = { min: cell(min), max: cell(max), mean: cell(mean) };
  if (typeof masked === "string") return { without, makesText: true };
  const unmasked: ColumnIndex = strays?.parsed ?? raw;
  return typeof without.mean === "number" ? { without, meanWith: unmasked.numbers?.mean } : { without };
}

/** The commonest values, with the placeholder last if it is not among them. */
function barsWith({ raw }: FrameColumn, { value, count, firstRow }: Placeholder): BarsChart {
  const bars = topValuesChart(raw);
  const place = raw.top.firstRows.subarray(0, bars.labels.length).indexOf(firstRow);
  if (place >= 0) return { ...bars, highlighted: [place] };
  const [labels, values] = [bars.labels.with(-1, labelOf(value)), bars.values.with(-1, count)];
  return { ...bars, labels, values, highlighted: [labels.length - 1] };
}

/** The histogram is of the real values, so the placeholder's rows are put back in. */
function chartOf(column: FrameColumn, placeholder: Placeholder): Chart {
  const { value, masked, count } = placeholder;
  const histogram = histogramChart(column);
  if (!histogram) return barsWith(column, placeholder);
  if (typeof masked !== "number") return histogram;
  const { edges, counts, below, above } = histogram;
  const marked = { ...histogram, marks: [{ value: masked, label: labelOf(value) }] };
  if (masked < edges[0]) return { ...marked, below: below + count };
  if (masked > edges[edges.length - 1]) return { ...marked, above: above + count };
  const bin = edges.slice(0, -1).findLastIndex((edge) => edge <= masked);
  return { ...marked, counts: counts.with(bin, counts[bin] + count) };
}

async function draft(holders: Holder[], { frame, runner }: PassContext): Promise<Described<SentinelEvidence>> {
  const [{ column, placeholder }] = holders;
  const { value, masked } = placeholder;
  return {
    columns: holders.map((holder) => holder.column),
    subject: String(value),
    severity: column.usable.numbers && masked !== 0 ? "problem" : "warning",
    evidence: {
      rows: frame.rowCount,
      exceptions: 0,
      exampleRows: await examplesWhere([await whereHeld(column, placeholder)], runner),
      value,
      count: rowsIn(holders.map((holder) => holder.placeholder)),
      counts: holders.map((holder) => holder.placeholder.count),
      ...(holders.length === 1 && statistics(column, placeholder)),
    },
    chart: () => chartOf(column, placeholder),
  };
}

function consequence({ without, meanWith, makesText }: Statement<SentinelEvidence>["evidence"]): string {
  if (!without) return "";
  if (makesText) return ", which makes the whole column text";
  const range = `; the real values run from ${showStatistic(without.min, 4)} to ${showStatistic(without.max, 4)}`;
  const isBent = Math.abs(Number(meanWith) / Number(without.mean) - 1) >= LEAST_SHIFT;
  return isBent ? `${range} and average ${showStatistic(without.mean)}, not ${showStatistic(meanWith ?? null)}` : range;
}

export const sentinel = defineDetector<"sentinel", SentinelEvidence>({
  id: "sentinel",
  summary: 'A value such as -999, `?`, 9999-12-31 or an impossible 0 stands for "missing".',
  budget: "quick",
  cellFields: ["value", "min", "max", "mean", "meanWith"],
  run(context) {
    const { columns, rowCount } = context.frame;
    const holders = columns.flatMap((column) =>
      column.placeholders.map((placeholder) => ({
        column,
        placeholder,
        score: scoreOf(column, placeholder, rowCount),
      })),
    );
    const groups = foldBy(holders, ({ placeholder }) => placeholder.value, isOneFinding);
    return strongest(groups, context, (group) => draft(group.holders, context));
  },
  claim({ columns, evidence }) {
    const { value, count, rows } = evidence;
    const isBlank = typeof value === "string" && /^[\s\u0085\u200b]*$/.test(value);
    const what = isBlank ? (value === "" ? "empty text" : "white space alone") : showCell(value);
    const stands = value === 0 ? "probably stands" : "stands";
    if (columns.length > 1) {
      return `In ${showList(columns)}, ${what} ${stands} for missing in ${countOf(count, "cell")}.`;
    }
    const where = `${rowsOutOf(count, rows)} (${showShare(count / rows)})`;
    return `In ${columns[0]}, ${what} ${stands} for missing in ${where}${consequence(evidence)}.`;
  },
  async rows({ columns, evidence: { exampleRows }, runner }) {
    const [{ raw, strays }] = columns;
    const held = [raw, strays?.parsed ?? raw].map(({ column }) => cellAt(column, exampleRows[0]));
    const lists = columns.flatMap((column) =>
      column.placeholders
        .filter(({ value }) => held.includes(value))
        .map(async (placeholder) => rowsWhere([await whereHeld(column, placeholder)], runner)),
    );
    return unionOf(await Promise.all(lists));
  },
});
