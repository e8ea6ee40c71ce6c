// The test that `last-digit` and `benford` share: whether a column's digits follow a law.

import type { FrameColumn } from "../../frame/frame.js";
import type { PassContext, PassResult } from "../detector.js";
import { maskedIn } from "../evidence.js";
import type { Statement } from "../finding.js";
import { sumOf } from "../stats/sum-of.js";
import { beatsChance, logChiSquaredTail } from "../stats/tails.js";
import { showCount, showShare } from "../wording.js";
import { digitsChart } from "./digit-tally.js";
import { strongest } from "./strongest.js";

/** `rows` is the sum of `counts`: finite values other than 0. There are no `exceptions`. */
export interface DigitEvidence {
  /** Values by digit, up to 9. */
  counts: number[];
  /** The digit that is most in excess. */
  digit: number;
  expectedShare: number;
  /** The mean absolute difference between the digits' shares and those expected. */
  deviation: number;
}

/** Nigrini's bound for first digits that do not conform. With many rows, anything fails a chi-squared test. */
const LEAST_DEVIATION = 0.015;
const FEWEST_ROWS = 100;

/** `expected` has each digit's share, up to 9. `countDigits` gives nothing for a column that the law does not fit. */
export async function testDigits(
  context: PassContext,
  expected: readonly number[],
  countDigits: (column: FrameColumn) => Promise<number[] | undefined>,
): Promise<PassResult<DigitEvidence>> {
  const measures = context.frame.columns.filter(
    ({ role, usable }) => role === "measure" && usable.present >= FEWEST_ROWS,
  );
  const first = 10 - expected.length;
  const test = async (column: FrameColumn) => {
    const counts = await countDigits(column);
    const rows = sumOf(counts ?? []);
    if (!counts || rows < FEWEST_ROWS) return undefined;
    const excess = counts.map((count, at) => count / rows - expected[at]);
    const deviation = sumOf(excess.map(Math.abs)) / counts.length;
    const statistic = rows * sumOf(excess.map((share, at) => (share * share) / expected[at]));
    const isOff =
      deviation >= LEAST_DEVIATION && beatsChance(logChiSquaredTail(statistic, counts.length - 1), measures.length);
    const worst = excess.indexOf(Math.max(...excess));
    const details = { rows, counts, digit: first + worst, expectedShare: expected[worst], deviation };
    return isOff ? { column, details, score: 30 + Math.min(20, 200 * deviation) } : undefined;
  };
  return strongest(await Promise.all(measures.map(test)), context, async ({ column, details }) => ({
    severity: "note",
    evidence: { exceptions: 0, exampleRows: [], ...maskedIn([column]), ...details },
    chart: () => digitsChart(details.counts, first, [details.digit - first]),
  }));
}

/** "31% of 1,200 values end in 7, where 10% would" */
export function digitExcess({ evidence }: Statement<DigitEvidence>, verb: string): string {
  const { counts, digit, rows, expectedShare } = evidence;
  const share = counts[digit - (10 - counts.length)] / rows;
  return `${showShare(share)} of ${showCount(rows)} values ${verb} ${digit}, where ${showShare(expectedShare)} would`;
}
