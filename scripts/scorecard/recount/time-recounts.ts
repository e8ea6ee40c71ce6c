import { max, mean, min, pairs, sum } from "d3-array";
import type { Cell } from "../tables/table.js";
import type { FindingOfKind, Recounts } from "./recounted.js";
import { groupsOf, isSameCell, numberOf, type Sheet } from "./sheet.js";
import { absentBetween, isWithin, phaseOf, timesOf } from "./times.js";

type Change = FindingOfKind<"trend" | "cycle" | "shift" | "spike">;

const distinctAscending = (times: number[]): number[] => [...new Set(times)].sort((a, b) => a - b);

/** The rows of each entity, of those that have an entity and a time. With no entity columns, they are one group. */
function rowsByEntity(sheet: Sheet, names: string[], times: number[]): number[][] {
  const entity = names.map((name) => sheet.cells(name));
  return groupsOf(
    sheet.complete(entity).filter((row) => !Number.isNaN(times[row])),
    entity,
  );
}

/** What can be counted of a change: its rows, and plain means. The rest of its evidence is fitted. */
function signalOf(
  { columns, evidence: { of, label, step, entity = [] } }: Change,
  sheet: Sheet,
): { rows: number; meanWhere(test: (time: number) => boolean): number | undefined } {
  const entityCells = entity.map((_, at) => sheet.cells(columns[at]));
  const isOfEntity = (row: number): boolean => entity.every((cell, at) => isSameCell(entityCells[at][row], cell));
  const times = timesOf(sheet, sheet.report.overview.time ?? [], step).map((time, row) =>
    isOfEntity(row) ? time : Number.NaN,
  );
  if (of === "rows") return { rows: times.filter(Number.isFinite).length, meanWhere: () => undefined };
  const asNumber = (cell: Cell): number => (of === "values" || cell === null ? numberOf(cell) : Number(cell === label));
  const values = sheet.cells(columns.at(-1) as string).map(asNumber);
  const rows = sheet.where((row) => Number.isFinite(values[row] + times[row]));
  return {
    rows: rows.length,
    meanWhere: (test) =>
      mean(
        rows.filter((row) => test(times[row])),
        (row) => values[row],
      ) ?? Number.NaN,
  };
}

export const TIME_RECOUNTS: Recounts = {
  gap({ columns, evidence: { step, first, last, byCalendarDay, entities } }, sheet) {
    const split = entities?.columns ?? 0;
    const times = timesOf(sheet, columns.slice(split), step).map(byCalendarDay ? Math.floor : Number);
    const series = rowsByEntity(sheet, columns.slice(0, split), times).map((rows) =>
      distinctAscending(rows.map((row) => times[row])).filter(
        (time) => time >= numberOf(first) && time <= numberOf(last),
      ),
    );
    const gaps = series.map((own) => pairs(own, (after, before) => absentBetween(after, before, step)).filter(Boolean));
    return {
      absent: sum(gaps.flat()),
      expected: sum(gaps.flat()) + series.flat().length,
      gaps: gaps.flat().length,
      longest: [{ absent: max(gaps.flat()) }],
      entities: entities && { withGaps: gaps.filter(({ length }) => length > 0).length },
    };
  },

  "cadence-change"({ columns, evidence }, sheet) {
    const times = distinctAscending(timesOf(sheet, columns, evidence.stretches[0].step).filter(Number.isFinite));
    const within = evidence.stretches.map(({ first, last }) =>
      times.filter((time) => time >= numberOf(first) && time <= numberOf(last)),
    );
    return { stretches: within.map(({ length }) => ({ times: length })) };
  },

  "partial-period"({ columns, evidence: { entityColumns, periods, step } }, sheet) {
    const times = timesOf(sheet, columns.slice(entityColumns), step);
    const counted =
      entityColumns > 0 ? rowsByEntity(sheet, columns.slice(0, entityColumns), times) : sheet.rows.map((row) => [row]);
    const countIn = ({ from, end }: { from: Cell; end: Cell }): number =>
      counted.filter((rows) => rows.some((row) => isWithin(times[row], from, end))).length;
    return { periods: periods.map((period) => ({ count: countIn(period) })) };
  },

  panel({ columns, evidence: { entityColumns, step } }, sheet) {
    const times = timesOf(sheet, columns.slice(entityColumns), step);
    const entities = rowsByEntity(sheet, columns.slice(0, entityColumns), times);
    const series = entities.map((rows) => distinctAscending(rows.map((row) => times[row])));
    const periods = distinctAscending(series.flat());
    return {
      rows: entities.flat().length,
      exceptions: entities.flat().length - series.flat().length,
      entities: series.length,
      periods: periods.length,
      complete: series.filter(({ length }) => length === periods.length).length,
      entering: { count: series.filter((own) => min(own) !== periods[0]).length },
      leaving: { count: series.filter((own) => max(own) !== periods.at(-1)).length },
    };
  },

  trend(finding, sheet) {
    const { rows, meanWhere } = signalOf(finding, sheet);
    const [early, late] = [finding.evidence.early, finding.evidence.late].map(({ from, end }) => ({
      mean: meanWhere((time) => isWithin(time, from, end)),
    }));
    return { rows, early, late };
  },

  cycle(finding, sheet) {
    const { rows, meanWhere } = signalOf(finding, sheet);
    const { adjusted, phaseStep, length } = finding.evidence;
    const [low, high] = [finding.evidence.low, finding.evidence.high].map(({ phase }) => ({
      mean:
        adjusted || phaseOf(0, phaseStep, length) === undefined
          ? undefined
          : meanWhere((time) => phaseOf(time, phaseStep, length) === phase),
    }));
    return { rows, low, high };
  },

  shift(finding, sheet) {
    const { rows, meanWhere } = signalOf(finding, sheet);
    const { aspect, from, at, end } = finding.evidence;
    if (aspect === "slope" || aspect === "spread") return { rows };
    return {
      rows,
      before: meanWhere((time) => isWithin(time, from, at)),
      after: meanWhere((time) => isWithin(time, at, end)),
    };
  },

  spike(finding, sheet) {
    const { rows, meanWhere } = signalOf(finding, sheet);
    return { rows, during: meanWhere((time) => isWithin(time, finding.evidence.from, finding.evidence.end)) };
  },
};
