// Times on their way into evidence, into a sentence, and back from a stored finding.

import { type Cell, cellAt, cellOfNumber, numberAt } from "../../column/cell.js";
import type { NumberCol } from "../../column/typed-col.js";
import type { Frame, FrameColumn } from "../../frame/frame.js";
import { periodName, type Step } from "../../frame/time/step.js";
import type { TimeAxis, UsableColumn } from "../../frame/time/time-axis.js";
import type { ColumnIndex } from "../../index/column-index.js";
import { selectRows } from "../../index/select-rows.js";
import type { Runner } from "../../pool/runner.js";
import type { Axis } from "../chart.js";
import { axisOf } from "../column-charts.js";
import { numberOfCell } from "../structure/number-of-cell.js";
import { countOf, labelOf, showCell } from "../wording.js";

export const NO_TIME_AXIS = "the table has no time axis";

export const timeCell = ({ column }: ColumnIndex, value: number): Cell => cellOfNumber(column as NumberCol, value);

export const timeOfRow = ({ index }: TimeAxis, row: number): Cell =>
  timeCell(index, numberAt(index.column as NumberCol, row));

/** Spread this into evidence: the axis's step, where its times keep to just one. */
export const soleStep = ({ stretches }: TimeAxis): { step?: Step } =>
  stretches.length === 1 ? { step: stretches[0].step } : {};

export const entityCells = (entity: readonly UsableColumn[], row: number): Cell[] =>
  entity.map(({ usable }) => cellAt(usable.column, row));

export const showEntity = (cells: Cell | Cell[]): string => [cells].flat().map(showCell).join(" / ");

/** With no more digits than its step has: 2024 for a year, 2024-03 for a month. */
export function showTime(cell: Cell, step?: Step): string {
  const text = labelOf(cell);
  if (!step || !["day", "week", "month", "year"].includes(step.unit)) return text;
  // A period that starts at local midnight shows an hour in UTC, which says nothing more.
  const date = text.replace(step.unit === "day" ? / 00:00( UTC)?$/ : / (0\d|1[0-2]):00( UTC)?$/, "");
  if (step.unit === "year") return date.replace(/-01-01$/, "");
  return step.unit === "month" ? date.replace(/^(\d+-\d\d)-01$/, "$1") : date;
}

/** "on 2024-03-15", "in 2024-03" or "at 2024-03-15 08:00" */
export function showWhen(cell: Cell, step?: Step): string {
  const time = showTime(cell, step);
  if (step?.unit === "week") return `in the week of ${time}`;
  // A month's row may be dated by its last day, and a day's by an hour, so what is shown decides first.
  if (time.includes(":")) return `at ${time}`;
  if (step?.unit === "day" || /\d-\d\d-\d\d$/.test(time)) return `on ${time}`;
  return `${step?.unit === "month" || step?.unit === "year" ? "in" : "at"} ${time}`;
}

/** "3 hours", or "3 periods of 15 minutes" */
export const countOfPeriods = (count: number, step: Step): string =>
  /^\d/.test(periodName(step))
    ? `${countOf(count, "period")} of ${step.size} ${step.unit}s`
    : countOf(count, periodName(step));

/** The axis's own columns, after the entity's if asked. */
export const axisColumns = ({ time, allColumns }: Frame, withEntity = false): FrameColumn[] =>
  [...(withEntity ? (time?.entity ?? []) : []), ...(time?.columns ?? [])].map(({ position }) => allColumns[position]);

export const chartAxis = ({ columns, index }: TimeAxis): Axis =>
  axisOf(columns.map(({ name }) => name).join(", "), index);

/** The rows from one time up to, and not including, another. */
export async function rowsBetween({ time }: Frame, from: Cell, end: Cell, runner: Runner): Promise<Uint32Array> {
  if (!time) return new Uint32Array(0);
  const { index } = time;
  const conditions = [
    { index, min: numberOfCell(from, index.column), max: Infinity },
    { index, min: numberOfCell(end, index.column), max: Infinity, not: true },
  ];
  return (await selectRows(conditions, runner)).rows;
}
