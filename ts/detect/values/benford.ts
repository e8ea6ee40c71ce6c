import { defineDetector } from "../detector.js";
import { log } from "../stats/logarithm.js";
import { tallyDigits } from "./digit-tally.js";
import { type DigitEvidence, digitExcess, testDigits } from "./digit-test.js";

/** The law holds only for amounts that span powers of ten: this is the least ratio of p99 to p1. */
const LEAST_RATIO = 100;

const FIRST_DIGIT_SHARES = Array.from({ length: 9 }, (_, at) => log((at + 2) / (at + 1)) / Math.LN10);

export const benford = defineDetector<"benford", DigitEvidence>({
  id: "benford",
  summary: "The first digits of an amount that spans powers of ten do not follow Benford's law.",
  budget: "on-request",
  run: (context) =>
    testDigits(context, FIRST_DIGIT_SHARES, async ({ usable }) => {
      const sizes = usable.numbers?.percentiles.subarray(1, 100).map(Math.abs).filter(Boolean) ?? [];
      if (Math.max(...sizes) < LEAST_RATIO * Math.min(...sizes)) return undefined;
      return [...(await tallyDigits(usable, 1, context.runner)).leading.subarray(1)];
    }),
  claim: (statement) =>
    `${statement.columns[0]} does not follow Benford's law: ${digitExcess(statement, "start with")}.`,
});
