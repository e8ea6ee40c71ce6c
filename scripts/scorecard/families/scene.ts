import type { Fact } from "../known/fact.js";
import type { Random } from "../tables/random.js";
import { type Cell, MILLISECONDS_A_DAY, type PlainTable, roundTo } from "../tables/table.js";

export const TAILS = ["normal", "uniform", "log-normal", "student"] as const;

/** What varies between the tables of one family. */
export interface Conditions {
  rows: number;
  /** Columns of noise beside the planted ones. */
  noiseColumns: number;
  /** The share of cells that are blanked at random, in the columns that allow it. */
  missing: number;
  /** Decimals that a measure keeps: fewer give more ties. */
  decimals: number;
  tails: (typeof TAILS)[number];
}

/** A structure to plant: it adds its own columns to the scene and returns what a report should say about them. */
export interface Plant {
  /** Below this, the structure is too faint to tell from chance. */
  minRows: number;
  grow(scene: Scene): Fact[];
}

export const plant = (minRows: number, grow: Plant["grow"]): Plant => ({ minRows, grow });

export const isoDay = (day: number): string => new Date(day * MILLISECONDS_A_DAY).toISOString().slice(0, 10);

export const isoTime = (day: number): string =>
  new Date(Math.round(day * MILLISECONDS_A_DAY)).toISOString().slice(0, 19);

const SYLLABLES = ["ka", "lor", "mi", "sun", "te", "vash", "bro", "nu", "pel", "dri", "go", "wen", "ash", "ti", "rup"];

/** A generated table in the making. Columns of different groups are independent, so any link between them is false. */
export class Scene {
  table: PlainTable = [];
  target?: string;
  /** Each column's group. Group 0 is the noise, whose columns are independent of each other too. */
  readonly groups = new Map<string, number>();
  group = 0;
  rows: number;

  constructor(
    readonly random: Random,
    readonly conditions: Conditions,
  ) {
    this.rows = conditions.rows;
  }

  /** Adds a column as it is, and returns its name. `label` only makes the faults easier to read. */
  add(label: string, cells: Cell[]): string {
    const name = `${label}_${this.table.length}`;
    this.table.push({ name, cells });
    this.groups.set(name, this.group);
    return name;
  }

  /** Adds a column with the scene's share of its cells missing. */
  addWithHoles(label: string, cells: Cell[]): string {
    const { missing } = this.conditions;
    return this.add(
      label,
      cells.map((cell) => (this.random.chance(missing) ? null : cell)),
    );
  }

  each<Value>(make: (row: number) => Value): Value[] {
    return Array.from({ length: this.rows }, (_, row) => make(row));
  }

  normals(): number[] {
    return this.each(this.random.normal);
  }

  /** Standard normal scores as a measure, with the scene's tails and ties. It keeps their order. */
  asMeasure(scores: number[]): number[] {
    const { tails, decimals } = this.conditions;
    const [centre, spread] = [this.random.between(200, 900), this.random.between(15, 40)];
    const shapes: Record<Conditions["tails"], (score: number) => number> = {
      normal: (score) => centre + spread * score,
      uniform: (score) => centre + 2 * spread * Math.tanh(0.85 * score),
      "log-normal": (score) => (centre / 4) * Math.exp(0.8 * score),
      student: (score) => centre + spread * score * Math.exp((score * score) / 16),
    };
    return scores.map((score) => roundTo(shapes[tails](score), decimals));
  }

  measure(): number[] {
    return this.asMeasure(this.normals());
  }

  /** Level numbers below `count`, of which the first are the commonest. */
  levels(count: number): number[] {
    return this.each(() => Math.floor(this.random.uniform() ** 1.3 * count));
  }

  /** Made-up words, none a near miss of another. */
  words(count: number): string[] {
    const syllables = this.random.shuffled(SYLLABLES);
    return Array.from({ length: count }, (_, at) => {
      const digits = Array.from(at.toString(syllables.length), (digit) => Number.parseInt(digit, syllables.length));
      const check = digits.reduce((sum, digit) => sum + digit, 1);
      return [...digits, check, 2 * check + digits[0]].map((digit) => syllables[digit % syllables.length]).join("");
    });
  }

  asLabels(levels: number[]): string[] {
    const words = this.words(levels.reduce((most, level) => Math.max(most, level)) + 1);
    return levels.map((level) => words[level]);
  }

  /** Replaces the cells of `count` random rows. */
  spoil<Value extends Cell>(cells: Value[], count: number, spoiled: (cell: Value, turn: number) => Cell): Cell[] {
    const result: Cell[] = [...cells];
    for (const [turn, row] of this.random.positions(count, cells.length).entries()) {
      result[row] = spoiled(cells[row], turn);
    }
    return result;
  }

  /** A share of the rows, and never fewer than `least`. */
  share(share: number, least = 1): number {
    return Math.max(least, Math.round(this.rows * share));
  }

  /** Rebuilds every column from the given rows, which may repeat or leave out some. */
  takeRows(rows: number[]): void {
    for (const column of this.table) column.cells = rows.map((row) => column.cells[row]);
    this.rows = rows.length;
  }
}
