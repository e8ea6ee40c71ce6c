// What can change over time: a measure's values, a label's share of the rows, and the number of rows.
import { type Cell, cellAt } from "../../../column/cell.js";
import type { Codes } from "../../../column/chunk.js";
import { floatColumn, type NumberColumn } from "../../../column/kernel-column.js";
import { byContent, type Frame, type FrameColumn } from "../../../frame/frame.js";
import { numbersOf } from "../periods.js";

export type Signal =
  | { of: "values"; column: FrameColumn }
  | { of: "share"; column: FrameColumn; code: number; label: Cell }
  | { of: "rows"; column?: undefined };

/** One column's signals, or the number of rows, as the kernel takes them. */
export interface SignalSource {
  numbers?: NumberColumn;
  codes?: Codes;
  labels: Uint32Array;
}

/** A mix is followed through its commonest labels, in columns that have few. */
const MOST_LEVELS = 30;
const MOST_LABELS = 6;

function sharesOf(column: FrameColumn): Signal[] {
  const { levels, distinct } = column.usable;
  if (!levels || distinct > MOST_LEVELS) return [];
  const commonest = [...levels.counts.keys()].sort((a, b) => levels.counts[b] - levels.counts[a] || a - b);
  return (distinct === 2 ? [1] : commonest.slice(0, MOST_LABELS)).map((level) => ({
    of: "share",
    column,
    code: level + 1,
    label: cellAt(column.usable.column, levels.firstRows[level]),
  }));
}

/** Values come first, so that a cap takes the labels. */
export function signalsOf({ columns, time }: Frame): Signal[] {
  const isEntity = ({ position }: FrameColumn): boolean =>
    time?.entity.some((column) => column.position === position) ?? false;
  const varied = columns.filter((column) => column.usable.distinct > 1 && !isEntity(column)).sort(byContent);
  return [
    ...(time?.layout === "events" ? [{ of: "rows" } as const] : []),
    ...varied
      .filter(({ role, usable }) => role === "measure" && usable.numbers)
      .map((column) => ({ of: "values", column }) as const),
    ...varied.filter(({ role }) => role === "dimension" || role === "flag").flatMap(sharesOf),
  ];
}

/** Takes signals of one column, so that it is sent once however many of its labels are followed. */
export async function sourceOf(signals: Signal[], isSample: boolean): Promise<SignalSource> {
  const labels = new Uint32Array(signals.flatMap((signal) => (signal.of === "share" ? signal.code : [])));
  const [{ of, column }] = signals;
  if (!column) return { labels };
  const { usable } = column;
  if (of === "share") return { codes: isSample ? usable.sample.codes : await usable.codes(), labels };
  return { numbers: isSample ? floatColumn(usable.sample.values) : numbersOf(usable), labels };
}
