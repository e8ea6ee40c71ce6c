import { type NumberColumn, numberColumn } from "../../column/kernel-column.js";
import type { NumberCol } from "../../column/typed-col.js";
import type { FrameColumn } from "../../frame/frame.js";
import type { ColumnIndex } from "../../index/column-index.js";
import { defineKernel } from "../../pool/kernel.js";
import type { Runner } from "../../pool/runner.js";
import { defineDetector } from "../detector.js";
import { firstExamples, maskedIn } from "../evidence.js";
import { MOST_EXAMPLE_ROWS } from "../finding.js";
import { sumOf } from "../stats/sum-of.js";
import { beatsChance, logBinomialTail } from "../stats/tails.js";
import { showCount, showNumber, showShare } from "../wording.js";
import { type DigitTally, digitsChart, lastDigits, tallyDigits, unitOf } from "./digit-tally.js";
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

/** In units, finest first. */
const ROUND_NUMBERS = [5, 10, 50, 100, 500, 1000];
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
/** More rows with one value are copies of a choice, such as a list price, and no further proof. */
const MOST_CHOICES_PER_VALUE = 10;

interface Heap extends Candidate {
  tally: DigitTally;
  unit: number;
  units: number;
  count: number;
  rows: number;
}

function multiplesIn({ endings }: DigitTally, units: number): number {
  let count = 0;
  for (let ending = 0; ending < endings.length; ending += units) count += endings[ending];
  return count;
}

const commonDivisor = (a: number, b: number): number => (b === 0 ? a : commonDivisor(b, a % b));

/** The share of multiples by chance. Readings in steps of 25 are multiples of 50 half the time, by nobody's choice. */
function chanceOf({ endings }: DigitTally, units: number): number {
  let grid = units;
  for (let ending = 1; ending < endings.length && grid > 1; ending++) {
    if (endings[ending] > 0) grid = commonDivisor(ending, grid);
  }
  return grid / units;
}

/** How many of the commonest values are multiples. */
function heapsIn({ top }: ColumnIndex, multiple: number): number {
  let heaps = 0;
  for (const value of top.values) {
    if (value !== 0 && Math.abs(value / multiple - Math.round(value / multiple)) < 1e-6) heaps++;
  }
  return heaps;
}

/** How many multiples lie in a column's range, without its tails. */
const multiplesInRange = ({ numbers }: ColumnIndex, unit: number, units: number): number =>
  numbers ? (numbers.percentiles[98] - numbers.percentiles[2]) / unit / units : 0;

/** The round numbers that the index alone does not rule out. */
function plausibleRoundNumbers(index: ColumnIndex, unit: number): number[] {
  if (heapsIn(index, ROUND_NUMBERS[0] * unit) < (index.levels ? FEWEST_HEAPS : HEAPS_WORTH_A_SCAN)) return [];
  return ROUND_NUMBERS.filter((units) => {
    const inRange = multiplesInRange(index, unit, units);
    return inRange >= FEWEST_HEAPS && inRange <= MOST_HEAPS && heapsIn(index, units * unit) >= FEWEST_HEAPS;
  });
}

/** Whether a round number is favoured in its own right, and not just for its rounder multiples. */
function isFavoured(index: ColumnIndex, tally: DigitTally, unit: number, units: number, tried: number): boolean {
  const rows = sumOf(tally.endings);
  const count = multiplesIn(tally, units);
  const share = chanceOf(tally, units);
  if (!(count / rows >= Math.max(LEAST_RATIO * share, share + LEAST_EXCESS_SHARE))) return false;

  const rounder = ROUND_NUMBERS.find((other) => other > units);
  const rounderCount = rounder ? multiplesIn(tally, rounder) : 0;
  const rounderShare = rounder ? chanceOf(tally, rounder) : 0;
  const ownRatio = (count - rounderCount) / (rows - rounderCount) / ((share - rounderShare) / (1 - rounderShare));
  // A few scattered values that repeat, such as the lengths of routes, are not so many choices of a number.
  const isScattered = index.distinct < multiplesInRange(index, unit, units) / 2;
  const choices = Math.min(rows, index.distinct * (isScattered ? 1 : MOST_CHOICES_PER_VALUE));
  const logTail = logBinomialTail(Math.round((count * choices) / rows), choices, share);
  return ownRatio >= LEAST_RATIO && beatsChance(logTail, tried);
}

/** Round numbers repeat. */
const mayBeHeaped = ({ usable: { present, distinct, top } }: FrameColumn): boolean =>
  present >= FEWEST_ROWS && distinct >= FEWEST_VALUES && top.counts[FEWEST_HEAPS - 1] > 1;

async function search(column: FrameColumn, tried: number, runner: Runner): Promise<Heap | undefined> {
  const { usable } = column;
  const unit = unitOf(usable);
  if (unit === undefined) return undefined;
  const plausible = plausibleRoundNumbers(usable, unit);
  if (plausible.length === 0) return undefined;
  const tally = await tallyDigits(usable, unit, runner);
  const units = plausible.find((round) => isFavoured(usable, tally, unit, round, tried));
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
    const heaps = await Promise.all(measures.filter(mayBeHeaped).map((column) => search(column, tried, runner)));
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
