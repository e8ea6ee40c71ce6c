import type { Cell } from "../../column/cell.js";
import type { PanelSurvey } from "../../frame/time/find-entity.js";
import type { Step } from "../../frame/time/step.js";
import type { TimeAxis } from "../../frame/time/time-axis.js";
import type { NumberSummary } from "../../index/column-index.js";
import type { TimelineChart } from "../chart.js";
import { defineDetector, notApplicable } from "../detector.js";
import { firstExamples, maskedIn } from "../evidence.js";
import type { Statement } from "../finding.js";
import { countOf, showCount, showList } from "../wording.js";
import {
  axisColumns,
  countOfPeriods,
  entityCells,
  NO_TIME_AXIS,
  showEntity,
  showTime,
  showWhen,
  soleStep,
  timeCell,
  timeOfRow,
} from "./time-cells.js";
import { timelineChart } from "./timeline-chart.js";

/** Entities that enter after the first time, or leave before the last. */
export interface PanelMoves {
  count: number;
  /** The first five, each with its own first or last time. */
  examples: { entity: Cell[]; at: Cell }[];
}

/**
 * `columns` has the entity's columns, then the time's. `rows` have both, and `exceptions` repeat the entity and time of
 * an earlier row.
 */
export interface PanelEvidence {
  /** How many of `columns` name the entity. */
  entityColumns: number;
  entities: number;
  /** The distinct times. */
  periods: number;
  /** Where the times keep to one. */
  step?: Step;
  first: Cell;
  last: Cell;
  /** The entities that have every time. */
  complete: number;
  entering: PanelMoves;
  leaving: PanelMoves;
}

function movesOf(time: TimeAxis, rows: Uint32Array): PanelMoves {
  const example = (row: number): PanelMoves["examples"][number] => ({
    entity: entityCells(time.entity, row),
    at: timeOfRow(time, row),
  });
  return { count: rows.length, examples: firstExamples(rows).map(example) };
}

async function chartOf(time: TimeAxis, { sizes }: PanelSurvey): Promise<TimelineChart> {
  const { values } = await time.index.allLevels();
  const label = showList(time.entity.map(({ name }) => name));
  return timelineChart(time, { label: `values of ${label}`, scale: "number" }, { times: values, sums: sizes });
}

function showMoves({ count, examples }: PanelMoves, [one, many]: [string, string], step?: Step): string[] {
  if (count !== 1) return count > 0 ? [`${showCount(count)} ${many}`] : [];
  return [`${showEntity(examples[0].entity)} ${one} ${showWhen(examples[0].at, step)}`];
}

function claim({ columns, evidence }: Statement<PanelEvidence>): string {
  const { entityColumns, entities, periods, step, complete, exceptions } = evidence;
  const who = `each ${entityColumns > 1 ? "combination of " : ""}${showList(columns.slice(0, entityColumns))} (${showCount(entities)} in all)`;
  const when = `${step ? countOfPeriods(periods, step) : countOf(periods, "time")}, from ${showTime(evidence.first, step)} to ${showTime(evidence.last, step)}`;
  const notes = [
    ...showMoves(evidence.entering, ["starts", "start late"], step),
    ...showMoves(evidence.leaving, ["ends", "end early"], step),
    ...(exceptions > 0 ? [`${countOf(exceptions, "row")} ${exceptions === 1 ? "is a repeat" : "are repeats"}`] : []),
  ];
  return `The table follows ${who} over ${when}${complete === entities ? ", with none left out" : ""}${notes.length > 0 ? `; ${showList(notes)}` : ""}.`;
}

export const panel = defineDetector<"panel", PanelEvidence>({
  id: "panel",
  summary: "The table is entity by period: who enters, and who leaves.",
  budget: "standard",
  cellFields: ["first", "last", "entity", "at"],
  run({ frame }) {
    const { time } = frame;
    if (!time) return notApplicable(NO_TIME_AXIS);
    const { panel: survey, index } = time;
    if (!survey || time.layout !== "panel") return { findings: [] };
    const { rows, entities, complete, repeats, entries, exits } = survey;
    const { min, max } = index.numbers as NumberSummary;
    const columns = axisColumns(frame, true);
    const evidence = {
      rows,
      exceptions: repeats.length,
      exampleRows: firstExamples(
        repeats.length > 0 ? repeats.toSorted() : [...firstExamples(entries), ...firstExamples(exits)],
      ),
      ...maskedIn(columns),
      entityColumns: time.entity.length,
      entities,
      periods: index.distinct,
      ...soleStep(time),
      first: timeCell(index, min),
      last: timeCell(index, max),
      complete,
      entering: movesOf(time, entries),
      leaving: movesOf(time, exits),
    };
    const chart = (): Promise<TimelineChart> => chartOf(time, survey);
    // Where nobody enters or leaves, the headline and the key have said most of it.
    const score = repeats.length + entries.length + exits.length > 0 ? 64 : 44;
    return { findings: [{ columns, severity: "note", score, basis: "exact", evidence, chart }] };
  },
  claim,
  exceptions: async ({ frame }) => frame.time?.panel?.repeats.toSorted() ?? [],
});
