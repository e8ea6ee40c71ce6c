import { isMeasure } from "./column-kinds.js";
import type { Random } from "./random.js";
import { type Cell, type PlainTable, tidy } from "./table.js";

/** Reverses the columns, renames them, adds one of noise and scales one by 1,000. */
export function withAnotherLayout(
  table: PlainTable,
  random: Random,
): { table: PlainTable; oldNames: Map<string, string> } {
  const scaled = random.pick(table.filter(isMeasure));
  const scale = (cell: Cell): Cell => (cell === null ? null : tidy(Number(cell) * 1000));
  const noise = { name: "noise", cells: table[0].cells.map(() => Number(random.normal().toFixed(4))) };
  const columns = [...table, noise].reverse();
  const newNames = random.shuffled(columns.map((_, at) => `field_${at}`));
  return {
    table: columns.map((column, at) => ({
      name: newNames[at],
      cells: column === scaled ? column.cells.map(scale) : column.cells,
    })),
    oldNames: new Map(columns.map(({ name }, at) => [newNames[at], name])),
  };
}
