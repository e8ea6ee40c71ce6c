// What trend, cycle, shift and spike share: measures that move alike make one finding, led by the clearest.
import type { Cell } from "../../../column/cell.js";
import type { Frame, FrameColumn } from "../../../frame/frame.js";
import type { Step } from "../../../frame/time/step.js";
import { type Draft, notApplicable, type PassContext, type PassResult } from "../../detector.js";
import { maskedIn } from "../../evidence.js";
import type { Evidence } from "../../finding.js";
import { sumOf } from "../../stats/sum-of.js";
import { firstFindings } from "../first-findings.js";
import { axisColumns, entityCells, NO_TIME_AXIS } from "../time-cells.js";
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
  const rows = signal.column ? sumOf(group[0].changes.counts) : timeline.time.index.present;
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
