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
  const lineOfCode = new Int8Array(sample.largestCode + 1).fill(-1);
  for (const [line, row] of shown.entries()) lineOfCode[levels.firstRows.indexOf(row) + 1] = line;
  const { codes } = across.usable.sample;
  const byCode = new Map<number, { row: number; counts: number[] }>();
  for (let at = 0; at < codes.length; at++) {
    const line = lineOfCode[sample.codes[at]];
    if (codes[at] === 0 || line < 0) continue;
    const column = byCode.get(codes[at]) ?? { row: sampleRows[at], counts: shown.map(() => 0) };
    byCode.set(codes[at], column);
    column.counts[line]++;
  }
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
