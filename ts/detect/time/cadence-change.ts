import type { Cell } from "../../column/cell.js";
import { stampsWithin } from "../../frame/time/find-cadence.js";
import { periodName, type Step, widthOf } from "../../frame/time/step.js";
import type { TimeAxis } from "../../frame/time/time-axis.js";
import { selectRows } from "../../index/select-rows.js";
import type { TimelineChart } from "../chart.js";
import { defineDetector, notApplicable } from "../detector.js";
import { showList } from "../wording.js";
import { axisColumns, chartAxis, NO_TIME_AXIS, showTime, timeCell } from "./time-cells.js";

/** `exampleRows` are the rows at which each later step starts. */
export interface CadenceChangeEvidence {
  /** In time order. `times` counts the distinct times from `first` to `last`, and each stretch starts where one ends. */
  stretches: { step: Step; first: Cell; last: Cell; times: number }[];
}

function chartOf(time: TimeAxis): TimelineChart {
  const widths = time.stretches.map(({ step }) => widthOf(step, time.index));
  const shortest = Math.min(...widths);
  return {
    type: "timeline",
    x: chartAxis(time),
    y: { label: `${periodName(time.stretches[widths.indexOf(shortest)].step)}s between rows`, scale: "number" },
    xs: time.stretches.flatMap(({ from, to }, position) => [position === 0 ? from : from + widths[position], to]),
    ys: widths.flatMap((width) => [width / shortest, width / shortest]),
  };
}

const every = (step: Step): string =>
  step.unit === "number"
    ? `every ${step.size}`
    : `every ${step.size === 1 ? periodName(step) : `${step.size} ${step.unit}s`}`;

export const cadenceChange = defineDetector<"cadence-change", CadenceChangeEvidence>({
  id: "cadence-change",
  summary: "The step between times changed.",
  budget: "quick",
  cellFields: ["first", "last"],
  async run({ frame, runner }) {
    const { time } = frame;
    if (!time) return notApplicable(NO_TIME_AXIS);
    if (time.stretches.length === 0) return notApplicable("the times keep to no step");
    if (time.stretches.length === 1) return { findings: [] };
    const { index } = time;
    const { values } = await index.allLevels();
    const stretches = time.stretches.map((stretch) => ({
      step: stretch.step,
      first: timeCell(index, stretch.from),
      last: timeCell(index, stretch.to),
      times: stampsWithin(values, stretch).length,
    }));
    const starts = time.stretches.slice(1).map(({ from }) => selectRows([{ index, min: from, max: from }], runner, 1));
    const exampleRows = (await Promise.all(starts)).flatMap(({ rows }) => [...rows]);
    const evidence = { rows: index.present, exceptions: 0, exampleRows, stretches };
    const chart = (): TimelineChart => chartOf(time);
    return {
      findings: [{ columns: axisColumns(frame), severity: "warning", score: 66, basis: "exact", evidence, chart }],
    };
  },
  claim({ columns, evidence: { stretches } }) {
    const changes = stretches.slice(1).map(({ step, first }) => `to ${every(step)} from ${showTime(first)}`);
    return `The step of ${showList(columns)} changes from ${every(stretches[0].step)} ${changes.join(", then ")}.`;
  },
  async rows({ frame: { time }, runner }) {
    const from = time?.stretches[1]?.from;
    return time && from !== undefined
      ? (await selectRows([{ index: time.index, min: from, max: Infinity }], runner)).rows
      : [];
  },
});
