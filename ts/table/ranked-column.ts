// A column whose k-th smallest value is a look-up. A sorted column is one already; any other is ordered once.
import { type Cell, cellAt, cellOfNumber, cellOfStored, numberAt, storedAt } from "../column/cell.js";
import { isNumberCol, rowCountOf, type TypedCol } from "../column/typed-col.js";
import type { SortOrder } from "../index/column-index.js";
import type { OrderCheck } from "../index/row-order.js";

export interface RankedColumn {
  /** Of the finite values. */
  readonly count: number;
  rowOfRank(rank: number): number;
}

/** `rows` lists the present rows in the given order; without it, every row is present. */
export function rankedColumn(column: TypedCol, order: SortOrder, rows?: Uint32Array): RankedColumn {
  const present = rows?.length ?? rowCountOf(column);
  const rowOf = (rank: number): number => {
    const place = order === "ascending" ? rank : present - 1 - rank;
    return rows ? rows[place] : place;
  };
  if (column.kind !== "F64") return { count: present, rowOfRank: rowOf };
  const ranksBelow = (limit: number): number => {
    let [low, high] = [0, present];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (numberAt(column, rowOf(middle)) < limit) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  const first = ranksBelow(-Number.MAX_VALUE);
  return { count: ranksBelow(Infinity) - first, rowOfRank: (rank) => rowOf(first + rank) };
}

export const orderOf = ({ firstFall, firstRise }: OrderCheck): SortOrder | null =>
  firstFall === undefined ? "ascending" : firstRise === undefined ? "descending" : null;

/** Linear between neighbours (type 7). Text has nothing between two values, and gives the lower. */
export function quantileOf(column: TypedCol, { count, rowOfRank }: RankedColumn, share: number): Cell {
  if (count === 0) return null;
  const place = (count - 1) * share;
  const [below, above, part] = [rowOfRank(Math.floor(place)), rowOfRank(Math.ceil(place)), place % 1];
  if (below === above || !isNumberCol(column) || column.kind === "Bool") return cellAt(column, below);
  const [low, high] = [numberAt(column, below), numberAt(column, above)];
  if (column.kind === "I64" && Math.max(-low, high) > Number.MAX_SAFE_INTEGER) {
    const [start, gap] = [storedAt(column, below), storedAt(column, above) - storedAt(column, below)];
    return cellOfStored(column, start + BigInt(Math.round(Number(gap) * part)));
  }
  if (low === high) return cellAt(column, below);
  return cellOfNumber(column, Number.isFinite(high - low) ? low + (high - low) * part : low * (1 - part) + high * part);
}
