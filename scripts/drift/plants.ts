// Changes to put into one column of a real table, each with the kinds of finding that state it.
import { deviation, greatest, max, min, rollup } from "d3-array";
import type { Change } from "../../ts/compare/kinds.js";
import { isCategory, isMeasure } from "../scorecard/tables/column-kinds.js";
import type { Random } from "../scorecard/tables/random.js";
import { type Cell, type Column, numbersIn, tidy } from "../scorecard/tables/table.js";

export interface Plant {
  name: string;
  kinds: Change["kind"][];
  suits(column: Column): boolean;
  change(column: Column, random: Random): Column;
}

const isLabelled = (column: Column): boolean =>
  isCategory(column) &&
  column.cells.every((cell) => cell === null || (typeof cell === "string" && /[a-z]{2}/.test(cell)));

/** Changes each cell that is present, with this chance. */
const cells =
  (chance: number, changer: (numbers: number[], all: Cell[]) => (cell: never) => Cell): Plant["change"] =>
  ({ name, cells: all }, random) => {
    const change = changer(numbersIn(all), all);
    return { name, cells: all.map((cell) => (cell !== null && random.chance(chance) ? change(cell as never) : cell)) };
  };

const commonest = (all: Cell[]): Cell =>
  greatest(
    rollup(
      all,
      (same) => same.length,
      (cell) => cell,
    ),
    ([, count]) => count,
  )?.[0] ?? null;

export const PLANTS: Plant[] = [
  {
    name: "a measure renamed",
    kinds: ["columns-renamed"],
    suits: isMeasure,
    change: (column) => ({ ...column, name: "unrelated" }),
  },
  {
    name: "a unit written after each number",
    kinds: ["column-retyped"],
    suits: isMeasure,
    change: cells(1, () => (cell: number) => `${cell} units`),
  },
  { name: "20% made missing", kinds: ["missing-change"], suits: isMeasure, change: cells(0.2, () => () => null) },
  {
    name: "-999999 on 10%",
    kinds: ["placeholder-change", "range-change"],
    suits: isMeasure,
    change: cells(0.1, () => () => -999_999),
  },
  {
    name: "multiplied by 1,000",
    kinds: ["scale-change"],
    suits: isMeasure,
    change: cells(1, () => (cell: number) => tidy(cell * 1000)),
  },
  {
    name: "shifted by one sd",
    kinds: ["distribution-change", "range-change"],
    suits: isMeasure,
    change: cells(1, (numbers) => {
      const shift = deviation(numbers) as number;
      return (cell: number) => tidy(cell + shift);
    }),
  },
  {
    name: "10% put past the maximum",
    kinds: ["range-change"],
    suits: isMeasure,
    change: cells(0.1, (numbers) => {
      const width = (max(numbers) as number) - (min(numbers) as number);
      return (cell: number) => tidy(cell + 2 * width);
    }),
  },
  {
    name: "labels in capitals",
    kinds: ["labels-respelled"],
    suits: isLabelled,
    change: cells(1, () => (cell: string) => cell.toUpperCase()),
  },
  { name: "a new label on 10%", kinds: ["labels-changed"], suits: isLabelled, change: cells(0.1, () => () => "Novel") },
  {
    name: "half moved to the commonest label",
    kinds: ["mix-change"],
    suits: isLabelled,
    change: cells(0.5, (_, all) => {
      const label = commonest(all);
      return () => label;
    }),
  },
];
