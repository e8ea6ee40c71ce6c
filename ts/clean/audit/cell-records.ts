// Cells as the audit records them. Kernels report by chunk, and here their reports become a column's.
import type { Cell } from "../../column/cell.js";
import { clip } from "../../detect/wording.js";
import type { Nulled } from "../kernels.js";
import type { CellChange, NulledValue } from "./audit.js";

export const MOST_EXAMPLES = 3;
const MOST_EXAMPLE_LETTERS = 200;

/** Every chunk's items, with their rows counted from the column's start. */
export const inColumn = <Item extends { row: number }>(
  byChunk: readonly (readonly Item[])[],
  starts: readonly number[],
): Item[] => byChunk.flatMap((items, chunk) => items.map((item) => ({ ...item, row: starts[chunk] + item.row })));

/** The first item with each key. */
export function firstOfEach<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[] {
  const seen = new Set();
  return items.filter((item) => !seen.has(keyOf(item)) && seen.add(keyOf(item)));
}

export const shortCell = (cell: Cell): Cell => (typeof cell === "string" ? clip(cell, MOST_EXAMPLE_LETTERS) : cell);

export const examplesOf = (changes: readonly CellChange[]): CellChange[] =>
  firstOfEach(changes, ({ before }) => before)
    .slice(0, MOST_EXAMPLES)
    .map(({ row, before, after }) => ({ row, before: shortCell(before), after: shortCell(after) }));

export function originalsOf(byChunk: readonly Nulled[], starts: readonly number[]): NulledValue[] {
  const rowsOf = new Map<string, number[]>();
  for (const [chunk, { values, ends, rows }] of byChunk.entries()) {
    let at = 0;
    for (const [position, value] of values.entries()) {
      const known = rowsOf.get(value) ?? [];
      rowsOf.set(value, known);
      for (; at < ends[position]; at++) known.push(starts[chunk] + rows[at]);
    }
  }
  return Array.from(rowsOf, ([value, rows]) => ({ value, rows }));
}
