import type { Cell } from "../../column/cell.js";
import type { Frame } from "../../frame/frame.js";
import { periodName } from "../../frame/time/step.js";
import { type Draft, defineDetector } from "../detector.js";
import type { Statement } from "../finding.js";
import { showStatistic } from "../wording.js";
import { type ChangeEvidence, changePass, foldAlike, type Sighting, sharedParts } from "./change/alike.js";
import { isMaterial, isShareReal, meanOver } from "./change/period-means.js";
import type { ChangeSearch, Changes, FoundShift } from "./change/search-changes.js";
import { changeChart, showAlike, showPair, showSubject } from "./change/show-change.js";
import { entityCells, rowsBetween, showTime, showWhen, timeCell } from "./time-cells.js";
import { rowsFrom } from "./timeline.js";

/** The plain mean of the rows in the period `at`, and in a long series of its near neighbours too. */
export interface Level {
  at: Cell;
  mean: Cell;
}

/** A steep climb or fall, by its first and last period. */
export interface Ramp {
  direction: "rising" | "falling";
  first: Level;
  last: Level;
  /** The end of the series, where much of the move is undone by then. */
  undone?: Level;
}

/** The rows from `from` up to `at` differ from the rows from `at` up to `end`. `exampleRows` are the first of those. */
export interface ShiftEvidence extends ChangeEvidence {
  aspect: "level" | "slope" | "spread" | "mix";
  from: Cell;
  at: Cell;
  end: Cell;
  /** The rows' plain means or shares; the fitted change per `step`; or the estimated standard deviation. */
  before: Cell;
  after: Cell;
  /** Set where the slope changes only from `at` up to `end`. */
  ramp?: Ramp;
  /** The share of the variance that the shift explains. */
  strength: number;
}

type Shift = Sighting & FoundShift;

const BASE_SCORES = { level: 50, slope: 38, ramp: 50, spread: 46 };
/** The share of the span within which shifts are one event. A step is sharp; the place of a bend is vague. */
const SAME_TIME = { level: 0.02, slope: 0.15, ramp: 0.12, spread: 0.05 };

/** A ramp's levels are taken over this share of the span on either side of a period. */
const LEVEL_REACH = 0.004;
const LEAST_UNDONE = 0.5;
/** A series turns round only if its gentler slope is this share of the steeper one. */
const LEAST_TURN = 0.2;

function levelAt(changes: Changes, period: number): number {
  const reach = Math.floor(LEVEL_REACH * changes.counts.length);
  return meanOver(changes, Math.max(0, period - reach), period + reach + 1);
}

function rampOf({ changes, at, end }: Shift, cellOf: (period: number) => Cell): Ramp {
  const [first, last, final] = [at, end - 1, changes.counts.findLastIndex((count) => count > 0)].map((period) => ({
    at: cellOf(period),
    mean: levelAt(changes, period),
  }));
  const isUndone = (final.mean - last.mean) / (first.mean - last.mean) >= LEAST_UNDONE;
  return { direction: last.mean > first.mean ? "rising" : "falling", first, last, ...(isUndone && { undone: final }) };
}

/** The shift that the fit found, if the rows' plain means bear it out. */
function shiftOf(search: ChangeSearch, changes: Changes, found: FoundShift): Shift[] {
  const { aspect, from, at, end } = found;
  const shift = { ...found, changes, prominence: found.strength };
  if (aspect === "slope" || aspect === "spread") return changes.signal.of === "values" ? [shift] : [];
  const isRamp = aspect === "ramp";
  const before = isRamp ? levelAt(changes, at) : meanOver(changes, from, at);
  const after = isRamp ? levelAt(changes, end - 1) : meanOver(changes, at, end);
  const fitRises = found.after > (isRamp ? 0 : found.before);
  if (!isMaterial(changes, before, after) || after > before !== fitRises) return [];
  if (!isShareReal(search, changes, [at, end], [from, end])) return [];
  return [isRamp ? shift : { ...shift, before, after }];
}

const isAlike = (a: Shift, b: Shift): boolean =>
  a.aspect === b.aspect &&
  (a.aspect !== "ramp" || a.after > 0 === b.after > 0) &&
  Math.abs(a.at - b.at) <= Math.max(1, SAME_TIME[a.aspect] * a.changes.counts.length);

function draftOf(group: Shift[], search: ChangeSearch, frame: Frame): Draft<ShiftEvidence> {
  const { timeline } = search;
  const { edges } = timeline.coarse;
  const cellOf = (period: number): Cell => timeCell(timeline.time.index, edges[period]);
  const [{ changes, aspect, from, at, end, before, after, strength }] = group;
  const { evidence, ...parts } = sharedParts(frame, search, group, BASE_SCORES[aspect] + 14 * strength);
  return {
    ...parts,
    subject: `${aspect} ${edges[at]}`,
    severity: aspect === "slope" || aspect === "ramp" ? "note" : "warning",
    evidence: {
      ...evidence,
      exampleRows: changes.entityRow === undefined ? rowsFrom(timeline, edges[at], edges[end]) : [],
      aspect: aspect === "ramp" ? "slope" : evidence.of === "share" ? "mix" : aspect,
      from: cellOf(from),
      at: cellOf(at),
      end: cellOf(end),
      before,
      after,
      ...(aspect === "ramp" && { ramp: rampOf(group[0], cellOf) }),
      strength,
    },
    chart: () => ({
      ...changeChart(search, changes),
      marks: [{ value: edges[at], label: showTime(cellOf(at), evidence.step) }],
    }),
  };
}

function showRamp(evidence: ShiftEvidence, { direction, first, last, undone }: Ramp): string {
  const [from, to] = showPair(evidence, first.mean, last.mean);
  const when = ({ at }: Level): string => showWhen(at, evidence.step);
  const [moves, returns] = direction === "rising" ? ["climbs", "falls back"] : ["falls", "recovers"];
  const later = undone ? `, then ${returns} to ${showPair(evidence, undone.mean, last.mean)[0]} ${when(undone)}` : "";
  return `${moves} from ${from} ${when(first)} to ${to} ${when(last)}${later}`;
}

/** Redacted slopes have no sign. */
function showTurn(before: Cell, after: Cell): string {
  if (typeof before !== "number" || typeof after !== "number") return "changes course";
  const turns = before * after < 0 && Math.min(before / -after, after / -before) >= LEAST_TURN;
  if (turns) return before > 0 ? "peaks" : "bottoms out";
  if (Math.abs(after) < Math.abs(before)) return "levels off";
  return `${before * after > 0 ? "speeds its" : "starts to"} ${after > 0 ? "rise" : "fall"}`;
}

function claim({ columns, evidence }: Statement<ShiftEvidence>): string {
  const { aspect, step, ramp } = evidence;
  const [subject, at] = [showSubject(columns, evidence), showTime(evidence.at, step)];
  const [before, after] = showPair(evidence, evidence.before, evidence.after);
  const ending = showAlike(evidence, "changes then too", "change then too");
  if (ramp) return `${subject} ${showRamp(evidence, ramp)}${ending}`;
  if (aspect === "spread")
    return `The standard deviation of ${subject} goes from ${before} before ${at} to ${after} from then on${ending}`;
  if (aspect !== "slope")
    return `${subject} shifts ${showWhen(evidence.at, step)}, from ${aspect === "mix" ? "" : "a mean of "}${before} to ${after}${ending}`;
  const signed = (slope: Cell): string => `${typeof slope === "number" && slope > 0 ? "+" : ""}${showStatistic(slope)}`;
  return `${subject} ${showTurn(evidence.before, evidence.after)} around ${at}: its slope goes from ${signed(evidence.before)} to ${signed(evidence.after)} per ${periodName(step)}${ending}`;
}

export const shift = defineDetector<"shift", ShiftEvidence>({
  id: "shift",
  summary: "A level, slope, spread or mix of labels changed for good.",
  budget: "standard",
  cellFields: ["label", "from", "at", "end", "before", "after", "mean", "entity"],
  run: (context) =>
    changePass<ShiftEvidence>(context, (search) => {
      const shifts = search.changes.flatMap((changes) =>
        changes.shifts.flatMap((found) => shiftOf(search, changes, found)),
      );
      return foldAlike(shifts, isAlike).map((group) => draftOf(group, search, context.frame));
    }),
  claim,
  async rows({ evidence: { at, end, entity = [] }, frame, runner }) {
    const rows = await rowsBetween(frame, at, end, runner);
    const columns = frame.time?.entity.slice(0, entity.length) ?? [];
    return rows.filter((row) => entityCells(columns, row).every((cell, place) => cell === entity[place]));
  },
});
