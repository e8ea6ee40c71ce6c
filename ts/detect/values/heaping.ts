import { type NumberColumn, numberColumn } from "../../column/kernel-column.js";
import type { NumberCol } from "../../column/typed-col.js";
import type { FrameColumn } from "../../frame/frame.js";
import type { ColumnIndex } from "../../index/column-index.js";
import { defineKernel } from "../../pool/kernel.js";
import type { Runner } from "../../pool/runner.js";
import { defineDetector } from "../detector.js";
import { firstExamples, maskedIn } from "../evidence.js";
import { MOST_EXAMPLE_ROWS } from "../finding.js";
import { beatsChance, logBinomialTail } from "../stats/tails.js";
import { showCount, showNumber, showShare } from "../wording.js";
import { type DigitTally, digitsChart, lastDigits, sumOf, tallyDigits, unitOf } from "./digit-tally.js";
import { type Candidate, strongest } from "./strongest.js";

/** `rows` counts the finite values other than 0, and there are no `exceptions`. */
export interface HeapingEvidence {
  /** The round number, in the column's own terms. */
  multiple: number;
  /** The power of ten in which the column is written. */
  unit: number;
  /** Values other than 0 that are multiples. */
  count: number;
  /** The share that would be, if no number on the column's own grid were favoured. */
  expectedShare: number;
}

const findMultiples = defineKernel<
  { column: NumberColumn; unit: number; multiple: number; limit: number },
  Uint32Array
>("find_multiples");

/** In units, each with the next rounder number. */
const ROUND_NUMBERS = [
  [5, 10],
  [10, 50],
  [50, 100],
  [100, 500],
  [500, 1000],
  [1000, 0],
];
const FEWEST_ROWS = 30;
/** Round values are this many times as common as they would be by chance. */
const LEAST_RATIO = 1.6;
const LEAST_EXCESS_SHARE = 0.1;
/** One favourite value, such as a 40-hour week, is not a habit of rounding. */
const FEWEST_HEAPS = 4;
/** A few values that repeat are bands or settings. */
const FEWEST_VALUES = 12;
/** Before every row is read, half of the 32 commonest values must be round. By chance 6 are. */
const HEAPS_WORTH_A_SCAN = 16;
/** Rounding that is finer than this, across a column's range, changes no statistic. */
const MOST_HEAPS = 300;
/** Where more are multiples, that is the instrument's step and nobody's choice. */
const MOST_SHARE = 0.95;

interface Heap extends Candidate {
  tally: DigitTally;
  unit: number;
  units: number;
  count: number;
  rows: number;
}

const multiplesIn = ({ endings }: DigitTally, units: number): number =>
  units === 0 ? 0 : endings.reduce((sum, count, ending) => sum + (ending % units === 0 ? count : 0), 0);

const commonDivisor = (a: number, b: number): number => (b === 0 ? a : commonDivisor(b, a % b));

/** The share of multiples by chance. Readings in steps of 25 are multiples of 50 half the time, by nobody's choice. */
function chanceOf({ endings }: DigitTally, units: number): number {
  if (units === 0) return 0;
  return endings.reduce((grid, count, ending) => (count > 0 ? commonDivisor(ending, grid) : grid), units) / units;
}

/** How many of the commonest values are multiples. */
const heapsIn = ({ top }: ColumnIndex, multiple: number): number =>
  top.values.filter((value) => value !== 0 && Math.abs(value / multiple - Math.round(value / multiple)) < 1e-6).length;

/** The finest round number that is favoured in its own right, and not just for its rounder multiples. */
function favoured(index: ColumnIndex, tally: DigitTally, unit: number, tried: number): number | undefined {
  const rows = sumOf(tally.endings);
  const span = index.numbers ? (index.numbers.percentiles[98] - index.numbers.percentiles[2]) / unit : 0;
  return ROUND_NUMBERS.find(([units, rounder]) => {
    const [count, rounderCount] = [multiplesIn(tally, units), multiplesIn(tally, rounder)];
    // A few scattered values that repeat, such as the lengths of routes, are not so many choices of a number.
    const choices = Math.min(rows, index.distinct * (index.distinct >= span / units / 2 ? 10 : 1));
    const [share, rounderShare] = [chanceOf(tally, units), chanceOf(tally, rounder)];
    const ownRatio = (count - rounderCount) / (rows - rounderCount) / ((share - rounderShare) / (1 - rounderShare));
    return (
      span >= FEWEST_HEAPS * units &&
      span <= MOST_HEAPS * units &&
      ownRatio >= LEAST_RATIO &&
      count / rows >= Math.max(LEAST_RATIO * share, share + LEAST_EXCESS_SHARE) &&
      heapsIn(index, units * unit) >= FEWEST_HEAPS &&
      beatsChance(logBinomialTail(Math.round((count * choices) / rows), choices, share), tried)
    );
  })?.[0];
}

/** Round numbers repeat. */
const mayBeHeaped = ({ usable: { present, distinct, top } }: FrameColumn): boolean =>
  present >= FEWEST_ROWS && distinct >= FEWEST_VALUES && top.counts[FEWEST_HEAPS - 1] > 1;

async function search(column: FrameColumn, tried: number, runner: Runner): Promise<Heap | undefined> {
  const { usable } = column;
  const unit = unitOf(usable);
  if (unit === undefined || heapsIn(usable, 5 * unit) < (usable.levels ? FEWEST_HEAPS : HEAPS_WORTH_A_SCAN))
    return undefined;
  const tally = await tallyDigits(usable, unit, runner);
  const units = favoured(usable, tally, unit, tried);
  if (!units) return undefined;
  const [count, rows] = [multiplesIn(tally, units), sumOf(tally.leading)];
  if (rows < FEWEST_ROWS || count > rows * MOST_SHARE) return undefined;
  return { column, tally, unit, units, count, rows, score: 20 + (16 * count) / rows };
}

const multipleRows = (
  { column }: ColumnIndex,
  unit: number,
  multiple: number,
  runner: Runner,
  limit = Infinity,
): Promise<Uint32Array> =>
  runner.run(findMultiples, { column: numberColumn(column as NumberCol), unit, multiple, limit });

export const heaping = defineDetector<"heaping", HeapingEvidence>({
  id: "heaping",
  summary: "Numbers are rounded to 5, 10 or 100 far more often than expected.",
  budget: "standard",
  async run(context) {
    const { frame, runner } = context;
    const measures = frame.columns.filter(({ role }) => role === "measure");
    const tried = measures.length * ROUND_NUMBERS.length;
    const heaps = await Promise.all(
      measures.map((column) => (mayBeHeaped(column) ? search(column, tried, runner) : undefined)),
    );
    return strongest(heaps, context, async ({ column, tally, unit, units, count, rows }) => ({
      severity: "note",
      evidence: {
        rows,
        exceptions: 0,
        exampleRows: firstExamples(await multipleRows(column.usable, unit, units, runner, MOST_EXAMPLE_ROWS)),
        ...maskedIn([column]),
        multiple: Number((units * unit).toPrecision(1)),
        unit,
        count,
        expectedShare: chanceOf(tally, units),
      },
      chart: () => digitsChart(lastDigits(tally), 0, units === 5 ? [0, 5] : [0]),
    }));
  },
  claim({ columns, evidence: { multiple, count, rows, expectedShare } }) {
    const found = `${showShare(count / rows)} of its ${showCount(rows)} non-zero values are multiples of ${showNumber(multiple)}`;
    return `${columns[0]} is often rounded: ${found}, where ${showShare(expectedShare)} would be by chance.`;
  },
  rows: ({ columns, evidence: { unit, multiple }, runner }) =>
    multipleRows(columns[0].usable, unit, Math.round(multiple / unit), runner),
});
