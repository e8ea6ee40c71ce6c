import { defineDetector } from "../detector.js";
import { lastDigits, tallyDigits, unitOf } from "./digit-tally.js";
import { type DigitEvidence, digitExcess, testDigits } from "./digit-test.js";

/** Last digits are even only where the middle half of the values spans several tens. */
const LEAST_SPREAD_UNITS = 30;

const EVEN = new Array<number>(10).fill(0.1);

export const lastDigit = defineDetector<"last-digit", DigitEvidence>({
  id: "last-digit",
  summary: "A measure's last digits are not evenly spread, as in numbers that people made up or adjusted.",
  budget: "on-request",
  run: (context) =>
    testDigits(context, EVEN, async ({ usable }) => {
      const [unit, percentiles] = [unitOf(usable), usable.numbers?.percentiles];
      if (!unit || !percentiles || percentiles[75] - percentiles[25] < LEAST_SPREAD_UNITS * unit) return undefined;
      return lastDigits(await tallyDigits(usable, unit, context.runner));
    }),
  claim: (statement) => `The last digits of ${statement.columns[0]} are uneven: ${digitExcess(statement, "end in")}.`,
});
