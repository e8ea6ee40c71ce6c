// Charts that many kinds share, made from the index and the sample.
import { cellAt } from "../column/cell.js";
import type { Frame, FrameColumn } from "../frame/frame.js";
import type { ColumnIndex } from "../index/column-index.js";
import { sampleRows } from "../index/sample-rows.js";
import type { Axis, BarsChart, HistogramChart, Mark, ScatterChart } from "./chart.js";
import { labelOf } from "./wording.js";

const MOST_POINTS = 200;
const MOST_BARS = 8;

export const axisOf = (label: string, { column }: ColumnIndex): Axis => ({
  label,
  scale: column.kind === "Date" ? "date" : column.kind === "Datetime" ? "datetime" : "number",
});

export const histogramChart = ({ name, usable }: FrameColumn, marks: Mark[] = []): HistogramChart | undefined =>
  usable.numbers && { type: "histogram", x: axisOf(name, usable), ...usable.numbers.histogram, marks };

export function topValuesChart({ top, column }: ColumnIndex): BarsChart {
  const labels = Array.from(top.firstRows.subarray(0, MOST_BARS), (row) => labelOf(cellAt(column, row)));
  const values = Array.from(top.counts.subarray(0, MOST_BARS));
  return { type: "bars", y: { label: "rows", scale: "number" }, labels, values };
}

/** Two number columns, coloured by a column of few levels where one is given. */
export function scatterChart(frame: Frame, x: FrameColumn, y: FrameColumn, group?: FrameColumn): ScatterChart {
  const [xs, ys] = [x.usable.sample.values, y.usable.sample.values];
  const complete: number[] = [];
  for (let at = 0; at < xs.length; at++) {
    if (Number.isFinite(xs[at]) && Number.isFinite(ys[at]) && group?.usable.sample.codes[at] !== 0) complete.push(at);
  }
  const shown = Array.from(sampleRows(complete.length, MOST_POINTS), (position) => complete[position]);
  const chart: ScatterChart = {
    type: "scatter",
    x: axisOf(x.name, x.usable),
    y: axisOf(y.name, y.usable),
    xs: shown.map((at) => xs[at]),
    ys: shown.map((at) => ys[at]),
  };
  if (!group) return chart;
  const labels = shown.map((at) => labelOf(cellAt(group.usable.column, frame.sampleRows[at])));
  const groupLabels = [...new Set(labels)].sort();
  return { ...chart, groups: labels.map((label) => groupLabels.indexOf(label)), groupLabels };
}
