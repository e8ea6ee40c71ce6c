import type { TimeAxis } from "../../frame/time/time-axis.js";
import type { Axis, TimelineChart } from "../chart.js";
import { chartAxis } from "./time-cells.js";

const MOST_POINTS = 200;

/** A value for each time, as a sum over a count. Without counts, each sum is its own value. */
export interface Line {
  times: ArrayLike<number>;
  sums: ArrayLike<number>;
  counts?: ArrayLike<number>;
}

/** Averages neighbouring times down to a chart's size. Around a `focus`, it shows single times instead. */
export function timelineChart(time: TimeAxis, y: Axis, { times, sums, counts }: Line, focus?: number): TimelineChart {
  const start = focus === undefined ? 0 : Math.max(0, Math.min(focus - MOST_POINTS / 2, sums.length - MOST_POINTS));
  const end = focus === undefined ? sums.length : Math.min(sums.length, start + MOST_POINTS);
  const stride = Math.ceil((end - start) / MOST_POINTS);
  const chart: TimelineChart = { type: "timeline", x: chartAxis(time), y, xs: [], ys: [] };
  for (let first = start; first < end; first += stride) {
    let [sum, count] = [0, 0];
    for (let at = first; at < Math.min(end, first + stride); at++) {
      sum += sums[at];
      count += counts ? counts[at] : 1;
    }
    chart.xs.push(times[first]);
    chart.ys.push(Number.isFinite(sum / count) ? sum / count : null);
  }
  return chart;
}
