// The picture of a finding, as small plain data. The view draws these and knows nothing of kinds.
import type { Histogram } from "../index/column-index.js";

export interface Axis {
  label: string;
  /** A date is in days since 1970 and a datetime in microseconds. A share runs from 0 to 1. */
  scale: "number" | "share" | "date" | "datetime";
}

export interface Mark {
  value: number;
  label: string;
}

/** At most 200 points, all finite. */
export interface ScatterChart {
  type: "scatter";
  x: Axis;
  y: Axis;
  xs: number[];
  ys: number[];
  /** Each point's position in `groupLabels`. */
  groups?: number[];
  groupLabels?: string[];
}

export interface HistogramChart extends Histogram {
  type: "histogram";
  x: Axis;
  /** They may lie outside the bins. */
  marks: Mark[];
}

/** At most 32 bars. */
export interface BarsChart {
  type: "bars";
  y: Axis;
  labels: string[];
  values: number[];
  /** Positions of the bars that the finding is about. */
  highlighted?: number[];
  baseline?: Mark;
}

/** A line of at most 200 points over an ascending axis. It breaks at a null. */
export interface TimelineChart {
  type: "timeline";
  x: Axis;
  y: Axis;
  xs: number[];
  ys: (number | null)[];
  /** Shaded stretches of the x axis, at most 50. */
  spans?: { from: number; to: number }[];
  marks?: Mark[];
}

/** At most 12 by 12 counts. */
export interface GridChart {
  type: "grid";
  rowTitle: string;
  columnTitle: string;
  rowLabels: string[];
  columnLabels: string[];
  counts: number[][];
  highlighted?: { row: number; column: number }[];
}

interface Overlay {
  type: "overlay";
  names: [string, string];
  /** Of each table's values. What is left of 1 lies outside the bins, or under other labels. */
  shares: [number[], number[]];
}

/** One column in two tables, on at most 32 shared bins or 8 shared labels. */
export type OverlayChart = Overlay & ({ x: Axis; edges: number[] } | { labels: string[] });

export type Chart = ScatterChart | HistogramChart | BarsChart | TimelineChart | GridChart | OverlayChart;
