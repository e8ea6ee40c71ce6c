// Cells as the audit records them. Kernels report by chunk, and here their reports become a column's.
import type { Cell } from "../../column/cell.js";
import { clip } from "../../detect/wording.js";
import type { Nulled } from "../kernels.js";
import type { CellChange, NulledValue } from "./audit.js";

const MOST_EXAMPLES = 3;
const MOST_EXAMPLE_LETTERS = 200;

/** The items that every chunk has in a field, with their rows counted from the column's start. */
export const inColumn = <Field extends string, Part extends Record<Field, { row: number }[]>>(
  parts: readonly Part[],
  starts: readonly number[],
  field: Field,
): Part[Field][number][] =>
  parts.flatMap((part, chunk) =>
    chunk === 0 ? part[field] : part[field].map((item) => ({ ...item, row: starts[chunk] + item.row })),
  );

/** The first item with each value of a field, up to `most` of them. */
export function firstOfEach<Item>(items: readonly Item[], field: keyof Item, most = Infinity): Item[] {
  const firsts = new Map<unknown, Item>();
  for (const item of items) {
    if (firsts.size === most) break;
    if (!firsts.has(item[field])) firsts.set(item[field], item);
  }
  return [...firsts.values()];
}

export const shortCell = (cell: Cell): Cell => (typeof cell === "string" ? clip(cell, MOST_EXAMPLE_LETTERS) : cell);

export const examplesOf = (changes: readonly CellChange[]): CellChange[] =>
  firstOfEach(changes, "before", MOST_EXAMPLES).map(({ row, before, after }) => ({
    row,
    before: shortCell(before),
    after: shortCell(after),
  }));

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
