// How often rows would agree if the columns had nothing to do with each other.
import { byContent, type IndexedColumn } from "../../frame/frame.js";
import type { ColumnIndex } from "../../index/column-index.js";

export const pairsOf = (count: number): number => (count * (count - 1)) / 2;

/** That two different rows, drawn at random, hold the same cell. Missing equals missing. */
export function collisionChance({ present, missing, distinct, concentration }: ColumnIndex): number {
  const tiedPairs = distinct === present ? 0 : (concentration.hhi * present * present - present) / 2;
  return (tiedPairs + pairsOf(missing)) / Math.max(1, pairsOf(present + missing));
}

export const leastCollidingFirst = (a: IndexedColumn, b: IndexedColumn): number =>
  collisionChance(a.raw) - collisionChance(b.raw) || byContent(a, b);

/** The pairs of rows that would agree in all of these columns, were each shuffled on its own. */
export const expectedTies = (indexes: readonly ColumnIndex[], rowCount: number): number =>
  indexes
    .map(collisionChance)
    .sort((a, b) => a - b)
    .reduce((pairs, chance) => pairs * chance, pairsOf(rowCount));
