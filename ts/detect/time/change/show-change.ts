// The words and charts that trend, cycle, shift and spike share.
import type { Cell } from "../../../column/cell.js";
import { periodName } from "../../../frame/time/step.js";
import type { Axis, TimelineChart } from "../../chart.js";
import { showCell, showCount, showList, showShare, showStatistic } from "../../wording.js";
import { showEntity } from "../time-cells.js";
import { timelineChart } from "../timeline-chart.js";
import type { ChangeEvidence } from "./alike.js";
import type { ChangeSearch, Changes } from "./search-changes.js";

export function valueAxis({ timeline }: ChangeSearch, { signal }: Changes): Axis {
  if (signal.of === "rows") return { label: `rows per ${periodName(timeline.fine.step)}`, scale: "number" };
  const { name } = signal.column;
  return signal.of === "share"
    ? { label: `${name} = ${showCell(signal.label)}`, scale: "share" }
    : { label: name, scale: "number" };
}

export const changeChart = (search: ChangeSearch, changes: Changes, focus?: number): TimelineChart =>
  timelineChart(
    search.timeline.time,
    valueAxis(search, changes),
    { times: search.timeline.coarse.edges, ...changes },
    focus,
  );

/** What changes, to start a sentence. */
export function showSubject(columns: string[], { of, label = null, per, entity }: ChangeEvidence): string {
  if (entity) return `For ${showList(columns.slice(0, entity.length))} ${showEntity(entity)} alone, ${columns.at(-1)}`;
  if (per) return `The number of rows per ${periodName(per)}`;
  return of === "share" ? `The share of ${showCell(label)} in ${columns.at(-1)}` : `${columns.at(-1)}`;
}

/** Two statistics, with enough digits to tell them apart. */
export function showPair({ of }: ChangeEvidence, a: Cell, b: Cell): [string, string] {
  if (typeof a !== "number" || typeof b !== "number") return [showStatistic(a), showStatistic(b)];
  if (of === "share") return [showShare(a), showShare(b)];
  let digits = 3;
  while (digits < 12 && Math.abs(a - b) * Number(`1e${digits - 1}`) < 2 * Math.abs(a)) digits++;
  return [showStatistic(a, digits), showStatistic(b, digits)];
}

/** The end of a claim, such as "; so do a, b and 4 more." */
export function showAlike({ alike, alikeCount }: ChangeEvidence, one: string, many: string): string {
  if (alikeCount === 0) return ".";
  const names = alikeCount > 4 ? [...alike.slice(0, 3), `${showCount(alikeCount - 3)} more`] : alike;
  return `; ${showList(names)} ${alikeCount === 1 ? one : many}.`;
}
