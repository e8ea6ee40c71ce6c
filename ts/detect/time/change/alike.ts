// What trend, cycle, shift and spike share: measures that move alike make one finding, led by the clearest.
import type { Cell } from "../../../column/cell.js";
import type { Frame, FrameColumn } from "../../../frame/frame.js";
import { periodName, type Step } from "../../../frame/time/step.js";
import type { Axis, TimelineChart } from "../../chart.js";
import { type Draft, notApplicable, type PassContext, type PassResult } from "../../detector.js";
import { maskedIn } from "../../evidence.js";
import type { Evidence } from "../../finding.js";
import { beatsChance, logOverlapTail } from "../../stats/tails.js";
import { showCell, showCount, showList, showShare, showStatistic } from "../../wording.js";
import { firstFindings } from "../first-findings.js";
import { axisColumns, entityCells, NO_TIME_AXIS, showEntity } from "../time-cells.js";
import { timelineChart } from "../timeline-chart.js";
import { type ChangeSearch, type Changes, searchChanges } from "./search-changes.js";

/** `columns` has the time's columns, those that change alike, and last the one whose numbers are given. */
export interface ChangeEvidence {
  /** What the numbers are: a column's values, one label's share of its rows, or the rows in each period of `per`. */
  of: "values" | "share" | "rows";
  label?: Cell;
  /** Set where one entity of a panel changes alone. The numbers are of its rows, and its columns come first. */
  entity?: Cell[];
  per?: Step;
  /** The periods that were compared. */
  step: Step;
  /** Up to seven more columns that change in the same way, clearest first, and how many there are in all. */
  alike: string[];
  alikeCount: number;
}

/** One signal's change of one kind. */
export interface Sighting {
  changes: Changes;
  /** Compares sightings of one kind, to choose which leads. */
  prominence: number;
}

const MOST_ALIKE = 7;
const MOST_FINDINGS = 4;
/** Counts of rows differ a little for dull reasons, such as the lengths of months. */
const LEAST_ROW_RATIO = 1.25;
const LEAST_SHARE_MOVE = 0.05;
const ROWS_DISCOUNT = 6;

/** Runs one kind's part of the shared search. */
export async function changePass<Details>(
  context: PassContext,
  draftsOf: (search: ChangeSearch) => Draft<Details>[],
): Promise<PassResult<Details>> {
  const search = await context.once(searchChanges);
  if (!search) return notApplicable(NO_TIME_AXIS);
  return firstFindings(
    draftsOf(search).sort((a, b) => b.score - a.score),
    MOST_FINDINGS,
    search.coverage,
  );
}

/** Groups led by their most prominent. The row count stands alone, and a column is in a group once. */
export function foldAlike<Some extends Sighting>(sightings: Some[], isAlike: (a: Some, b: Some) => boolean): Some[][] {
  const groups: Some[][] = [];
  // Values lead shares. Rounding drops the last bits, which rescaling moves, and leaves a tie to the columns' content.
  const rank = ({ prominence, changes }: Some): number =>
    Number(prominence.toPrecision(6)) - Number(changes.signal.of !== "values") * 1e6;
  for (const sighting of sightings.toSorted((a, b) => rank(b) - rank(a))) {
    const { column } = sighting.changes.signal;
    const mayLead = ({ changes }: Some): boolean =>
      changes.signal.column !== undefined && changes.entityRow === sighting.changes.entityRow;
    const group = column && groups.find(([lead]) => mayLead(lead) && isAlike(lead, sighting));
    if (!group) groups.push([sighting]);
    else if (group.every(({ changes }) => changes.signal.column !== column)) group.push(sighting);
  }
  return groups;
}

/** The columns, score and common evidence of a group's finding. */
export function sharedParts(
  frame: Frame,
  { timeline }: ChangeSearch,
  group: Sighting[],
  score: number,
): Pick<Draft, "columns" | "score" | "basis"> & { evidence: Evidence & ChangeEvidence } {
  const [{ signal, entityRow }, ...others] = group.map(({ changes }) => changes);
  const alike = others.slice(0, MOST_ALIKE).map(({ signal }) => signal.column as FrameColumn);
  const columns = [
    ...axisColumns(frame, entityRow !== undefined),
    ...alike.toReversed(),
    ...(signal.column ? [signal.column] : []),
  ];
  const rows = signal.column
    ? group[0].changes.counts.reduce((sum, count) => sum + count, 0)
    : timeline.time.index.present;
  const evidence = {
    rows,
    exceptions: 0,
    exampleRows: [],
    ...maskedIn(columns),
    of: signal.of,
    ...(signal.of === "share" && { label: signal.label }),
    ...(entityRow !== undefined && { entity: entityCells(timeline.time.entity, entityRow) }),
    ...(signal.of === "rows" && { per: timeline.fine.step }),
    step: timeline.coarse.step,
    alike: alike.map(({ name }) => name),
    alikeCount: others.length,
  };
  return { columns, score: Math.round(score) - (signal.column ? 0 : ROWS_DISCOUNT), basis: "exact", evidence };
}

const totalOver = (list: Float64Array, start: number, end: number): number =>
  list.subarray(start, end).reduce((sum, value) => sum + value, 0);

/**
 * The engine takes means as normal, which those of a few labels are not. So a share must also pass an exact test, of
 * the periods from `start` up to `end` against the rest of those from `first` up to `last`.
 */
export function isShareReal(
  search: ChangeSearch,
  { signal, counts, sums }: Changes,
  [start, end]: number[],
  [first, last]: number[],
): boolean {
  if (signal.of !== "share") return true;
  const [hits, rows] = [sums, counts].map((list) => Math.round(totalOver(list, start, end)));
  const [allHits, allRows] = [sums, counts].map((list) => Math.round(totalOver(list, first, last)));
  const tail = Math.min(
    logOverlapTail(hits, rows, allHits, allRows),
    logOverlapTail(rows - hits, rows, allRows - allHits, allRows),
  );
  return beatsChance(tail, search.tried * counts.length);
}

/** The plain mean of the rows in the coarse periods from `start` up to `end`. */
export const meanOver = ({ counts, sums }: Changes, start: number, end: number): number =>
  totalOver(sums, start, end) / totalOver(counts, start, end);

/** Whether two means differ by enough to mention. A label that comes or goes entirely only names a stretch of time. */
export function isMaterial({ signal }: Changes, a: number, b: number): boolean {
  const [low, high] = [Math.min(a, b), Math.max(a, b)];
  if (signal.of === "rows") return high >= LEAST_ROW_RATIO * low;
  return signal.of === "share"
    ? high - low >= LEAST_SHARE_MOVE && high - low < 0.98
    : Number.isFinite(high - low) && high > low;
}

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
