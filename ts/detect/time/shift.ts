import type { Cell } from "../../column/cell.js";
import { periodName } from "../../frame/time/step.js";
import { defineDetector } from "../detector.js";
import type { Statement } from "../finding.js";
import { showStatistic } from "../wording.js";
import {
  type ChangeEvidence,
  changeChart,
  changePass,
  foldAlike,
  isMaterial,
  isShareReal,
  meanOver,
  type Sighting,
  sharedParts,
  showAlike,
  showPair,
  showSubject,
} from "./change/alike.js";
import type { ChangeSearch, Changes, FoundShift } from "./change/search-changes.js";
import { rowsBetween, showTime, timeCell } from "./time-cells.js";
import { rowsFrom } from "./timeline.js";

/** The rows from `from` up to `at` differ from the rows from `at` up to `end`. `exampleRows` are the first of those. */
export interface ShiftEvidence extends ChangeEvidence {
  aspect: "level" | "slope" | "spread" | "mix";
  from: Cell;
  at: Cell;
  end: Cell;
  /** The rows' plain means or shares; the fitted change per `step`; or the estimated standard deviation. */
  before: Cell;
  after: Cell;
  /** The share of the variance that the shift explains. */
  strength: number;
}

type Shift = Sighting & FoundShift;

const BASE_SCORES = { level: 50, slope: 38, spread: 46 };
/** The share of the span within which shifts are one event. A step is sharp; the place of a bend is vague. */
const SAME_TIME = { level: 0.02, slope: 0.15, spread: 0.05 };

function shiftsOf(search: ChangeSearch, changes: Changes): Shift[] {
  return changes.shifts.flatMap((shift) => {
    if (shift.aspect !== "level")
      return changes.signal.of === "values" ? { ...shift, changes, prominence: shift.strength } : [];
    const [before, after] = [meanOver(changes, shift.from, shift.at), meanOver(changes, shift.at, shift.end)];
    const shows = isMaterial(changes, before, after) && after > before === shift.after > shift.before;
    const isReal = isShareReal(search, changes, [shift.at, shift.end], [shift.from, shift.end]);
    return shows && isReal ? { ...shift, changes, prominence: shift.strength, before, after } : [];
  });
}

const isAlike = (a: Shift, b: Shift): boolean =>
  a.aspect === b.aspect && Math.abs(a.at - b.at) <= Math.max(1, SAME_TIME[a.aspect] * a.changes.counts.length);

function claim({ columns, evidence }: Statement<ShiftEvidence>): string {
  const { aspect, step } = evidence;
  const [subject, at] = [showSubject(columns, evidence), showTime(evidence.at, step)];
  const [before, after] = showPair(evidence, evidence.before, evidence.after);
  const ending = showAlike(evidence, "changes then too", "change then too");
  if (aspect === "spread")
    return `The standard deviation of ${subject} goes from ${before} before ${at} to ${after} from then on${ending}`;
  if (aspect !== "slope")
    return `${subject} shifts at ${at}, from ${aspect === "mix" ? "" : "a mean of "}${before} to ${after}${ending}`;
  const signed = (slope: Cell): string => `${typeof slope === "number" && slope > 0 ? "+" : ""}${showStatistic(slope)}`;
  return `${subject} changes course around ${at}, from ${signed(evidence.before)} to ${signed(evidence.after)} per ${periodName(step)}${ending}`;
}

export const shift = defineDetector<"shift", ShiftEvidence>({
  id: "shift",
  summary: "A level, slope, spread or mix of labels changed for good.",
  budget: "standard",
  cellFields: ["label", "from", "at", "end", "before", "after"],
  run: (context) =>
    changePass<ShiftEvidence>(context, (search) => {
      const { timeline } = search;
      const { edges } = timeline.coarse;
      const cellOf = (period: number): Cell => timeCell(timeline.time.index, edges[period]);
      return foldAlike(
        search.changes.flatMap((changes) => shiftsOf(search, changes)),
        isAlike,
      ).map((group) => {
        const [{ changes, aspect, from, at, end, before, after, strength }] = group;
        const { evidence, ...parts } = sharedParts(context.frame, search, group, BASE_SCORES[aspect] + 14 * strength);
        return {
          ...parts,
          subject: `${aspect} ${edges[at]}`,
          severity: aspect === "slope" ? "note" : "warning",
          evidence: {
            ...evidence,
            exampleRows: rowsFrom(timeline, edges[at], edges[end]),
            aspect: evidence.of === "share" ? "mix" : aspect,
            from: cellOf(from),
            at: cellOf(at),
            end: cellOf(end),
            before,
            after,
            strength,
          },
          chart: () => ({
            ...changeChart(search, changes),
            marks: [{ value: edges[at], label: showTime(cellOf(at), evidence.step) }],
          }),
        };
      });
    }),
  claim,
  rows: ({ evidence, frame, runner }) => rowsBetween(frame, evidence.at, evidence.end, runner),
});
