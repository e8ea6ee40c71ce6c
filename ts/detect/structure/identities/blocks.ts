// A fit needs rows in which all its columns have a value. Where no rows have every column, several blocks cover them.
import type { FrameColumn } from "../../../frame/frame.js";
import { sampleRows } from "../../../index/sample-rows.js";

export interface Block {
  columns: FrameColumn[];
  /** Positions in the shared sample. */
  rows: number[];
}

/** Which of a column's values a fit can use, or nothing if it can use all. */
export type Usability = (column: FrameColumn) => ((value: number) => boolean) | undefined;

export const FEWEST_ROWS = 6;
/** A column joins a block only if it leaves this many rows, or half of those that the block began with. */
const ENOUGH_ROWS = 48;
const BLOCK_ROWS = 112;
const MOST_BLOCKS = 4;
/** A column that is mostly one value gets a few rows of others, or its part in a sum would go unseen. */
const MOSTLY = 0.9;
const RARE_ROWS = 4;

export const finiteValues: Usability = ({ usable }) =>
  usable.missing > 0 || usable.infinite > 0 ? Number.isFinite : undefined;

function chosenRows(complete: number[], columns: readonly FrameColumn[]): number[] {
  const chosen = new Set(
    Array.from(sampleRows(complete.length, BLOCK_ROWS + (columns.length >> 2)), (at) => complete[at]),
  );
  for (const { usable } of columns.filter(({ usable }) => usable.concentration.topShare > MOSTLY)) {
    const rare = complete.filter((row) => usable.sample.values[row] !== usable.top.values[0]);
    for (const at of sampleRows(rare.length, RARE_ROWS)) chosen.add(rare[at]);
  }
  return [...chosen];
}

/**
 * Each block starts from the most complete column that is in none yet. A computed column is missing wherever its inputs
 * are, so they cost its block no rows and always join it.
 */
export function blocksOf(columns: readonly FrameColumn[], usability: Usability): Block[] {
  const sampleSize = columns[0]?.usable.sample.values.length ?? 0;
  const allRows = Array.from({ length: sampleSize }, (_, row) => row);
  const within = (rows: number[], column: FrameColumn): number[] => {
    const isUsable = usability(column);
    const { values } = column.usable.sample;
    return isUsable ? rows.filter((row) => isUsable(values[row])) : rows;
  };
  let waiting = [...columns].sort((a, b) => a.usable.missing - b.usable.missing);
  const covered: FrameColumn[] = [];
  const blocks: Block[] = [];
  while (waiting.length > 0 && blocks.length < MOST_BLOCKS) {
    const [seed, ...rest] = waiting;
    let rows = within(allRows, seed);
    const fewest = Math.max(FEWEST_ROWS, Math.min(ENOUGH_ROWS, rows.length / 2));
    const members = new Set([seed]);
    for (const column of rows.length < FEWEST_ROWS ? [] : [...rest, ...covered]) {
      const left = within(rows, column);
      if (left.length < fewest) continue;
      rows = left;
      members.add(column);
    }
    covered.push(...waiting.filter((column) => members.has(column)));
    waiting = rest.filter((column) => !members.has(column));
    const inOrder = columns.filter((column) => members.has(column));
    if (members.size > 1) blocks.push({ columns: inOrder, rows: chosenRows(rows, inOrder) });
  }
  return blocks;
}
