import { cellAt } from "../../column/cell.js";
import type { Frame, FrameColumn } from "../../frame/frame.js";
import type { GridChart } from "../chart.js";
import { labelOf } from "../wording.js";

const MOST_LEVELS = 12;

/** The sampled rows of one column's commonest values, counted by the values of another. */
export function crossTable({ sampleRows }: Frame, down: FrameColumn, across: FrameColumn): GridChart | undefined {
  const { levels, sample, top } = down.usable;
  if (!levels) return undefined;
  const shown = Array.from(top.firstRows.subarray(0, MOST_LEVELS));
  const shownCodes = shown.map((row) => levels.firstRows.indexOf(row) + 1);
  const byCode = new Map<number, { row: number; counts: number[] }>();
  across.usable.sample.codes.forEach((code, at) => {
    const line = shownCodes.indexOf(sample.codes[at]);
    if (code === 0 || line < 0) return;
    if (!byCode.has(code)) byCode.set(code, { row: sampleRows[at], counts: shown.map(() => 0) });
    (byCode.get(code) as { counts: number[] }).counts[line]++;
  });
  const firstLine = ({ counts }: { counts: number[] }): number => counts.indexOf(Math.max(...counts));
  const columns = [...byCode.values()].sort((a, b) => firstLine(a) - firstLine(b)).slice(0, MOST_LEVELS);
  return {
    type: "grid",
    rowTitle: down.name,
    columnTitle: across.name,
    rowLabels: shown.map((row) => labelOf(cellAt(down.usable.column, row))),
    columnLabels: columns.map(({ row }) => labelOf(cellAt(across.usable.column, row))),
    counts: shown.map((_, line) => columns.map(({ counts }) => counts[line])),
  };
}
