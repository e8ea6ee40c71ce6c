// The six structures that are planted in each real table.
import { deviation, group, max, mean, rank } from "d3-array";
import { type Fact, fact } from "../known/fact.js";
import { about } from "../pattern.js";
import { pearson } from "../recount/statistics.js";
import { isCategory, isMeasure } from "./column-kinds.js";
import type { Random } from "./random.js";
import { type Cell, type Column, distinctIn, numbersIn, type PlainTable, tidy } from "./table.js";

export interface Planting {
  table: PlainTable;
  planted: Fact[];
}

/** A level of fewer rows is too small to show that 90% of it is missing. */
const LEAST_LEVEL_ROWS = 15;
/** A column that follows the driver this closely may be named in its place. */
const TWIN_CORRELATION = 0.95;

const ranksOf = (cells: Cell[]): number[] =>
  Array.from(rank(cells.map((cell) => (typeof cell === "number" ? cell : null))));

function relabelledCopy(category: Column, random: Random): [Column, Fact] {
  const labels = new Map(random.shuffled(distinctIn(category.cells)).map((level, at) => [level, `level_${at}`]));
  const copy = { name: "planted_copy", cells: category.cells.map((cell) => labels.get(cell) ?? null) };
  return [copy, fact(`a relabelled copy of ${category.name}`, about("recoding", [category.name, copy.name]))];
}

function sumOf(a: Column, b: Column): [Column, Fact] {
  const add = (cell: Cell, row: number): Cell =>
    cell === null || b.cells[row] === null ? null : tidy(Number(cell) + Number(b.cells[row]));
  const sum = { name: "planted_sum", cells: a.cells.map(add) };
  return [sum, fact(`the sum of ${a.name} and ${b.name}`, about("identity|recoding", [sum.name]))];
}

function logisticFlag(driver: Column, table: PlainTable, random: Random): [Column, Fact] {
  const ranks = ranksOf(driver.cells);
  const chanceAt = (place: number): number => 1 / (1 + Math.exp(-8 * (place / ranks.length - 0.5)));
  const cells = ranks.map((place) => Number(random.chance(Number.isNaN(place) ? 0.5 : chanceAt(place))));
  const twins = table.filter((column) => Math.abs(pearson(ranks, ranksOf(column.cells))) >= TWIN_CORRELATION);
  const patterns = twins.map(({ name }) => about("association|predictable|contrast|rule", [name, "planted_flag"]));
  return [{ name: "planted_flag", cells }, fact(`a flag that is logistic in ${driver.name}`, ...patterns)];
}

/** Adds three columns: a relabelled copy, a sum and a flag. */
export function withPlantedColumns(table: PlainTable, random: Random): Planting {
  const [a, b, driver = a] = random.shuffled(table.filter(isMeasure));
  const category = random.pick(table.filter(isCategory));
  const sum = b && sumOf(a, b);
  const added = [
    category && relabelledCopy(category, random),
    sum,
    driver && logisticFlag(driver, sum ? [...table, sum[0]] : table, random),
  ].filter((entry) => entry !== undefined);
  return { table: [...table, ...added.map(([column]) => column)], planted: added.map(([, planted]) => planted) };
}

function scatterSentinels({ name, cells }: Column, random: Random): Fact {
  const count = Math.round(cells.length * 0.04);
  for (const row of random.positions(count, cells.length)) cells[row] = -999;
  return fact(`-999 on 4% of ${name}`, about("sentinel", [name], -999));
}

function placeOutliers({ name, cells }: Column, random: Random): Fact {
  const numbers = numbersIn(cells);
  const centre = mean(numbers) as number;
  const farthest = max(numbers, (value) => Math.abs(value - centre)) as number;
  const distance = Math.max(60 * (deviation(numbers) as number), 3 * farthest);
  for (const row of random.positions(3, cells.length))
    cells[row] = Math.ceil(centre + distance * random.between(1, 1.5));
  return fact(`three values 60 sd out in ${name}`, about("outlier", [name]));
}

function blankOneLevel({ name, cells }: Column, table: PlainTable, random: Random): Fact | undefined {
  const others = table.filter((column) => column.name !== name && isCategory(column));
  const levels = others.flatMap((category) =>
    [...group(category.cells.keys(), (row) => category.cells[row])]
      .filter(([level, rows]) => level !== null && rows.length >= Math.max(LEAST_LEVEL_ROWS, cells.length / 50))
      .filter(([, rows]) => rows.length <= cells.length * 0.6)
      .map(([level, rows]) => ({ category, level, rows })),
  );
  if (levels.length === 0) return undefined;
  const { category, level, rows } = random.pick(levels);
  for (const at of random.positions(Math.round(rows.length * 0.9), rows.length)) cells[rows[at]] = null;
  const sameRows = levels.filter((other) => other.rows.length === rows.length && other.rows.join() === rows.join());
  const patterns = sameRows.map((other) => about("missing-when", [other.category.name, name]));
  return fact(`${name} is 90% missing where ${category.name} is ${level}`, ...patterns);
}

/** Spoils up to three measures: with a sentinel, with outliers, and with holes in one level. */
export function withSpoiledColumns(original: PlainTable, random: Random): Planting {
  const table = original.map(({ name, cells }) => ({ name, cells: [...cells] }));
  const spoilers = random.shuffled([
    (column: Column) => scatterSentinels(column, random),
    (column: Column) => placeOutliers(column, random),
    (column: Column) => blankOneLevel(column, original, random),
  ]);
  const measures = random.shuffled(table.filter(isMeasure)).slice(0, spoilers.length);
  return { table, planted: measures.flatMap((column, at) => spoilers[at](column) ?? []) };
}
