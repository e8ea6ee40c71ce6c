import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { logChoose, logGamma } from "../../../ts/detect/stats/gamma.js";
import { exp, log, log1p } from "../../../ts/detect/stats/logarithm.js";
import * as tails from "../../../ts/detect/stats/tails.js";

const seeded = { seed: 1, numRuns: 500 };
const expectNear = (actual, expected, tolerance) =>
  actual === expected || expect(Math.abs(actual - expected)).toBeLessThanOrEqual(tolerance * Math.abs(expected));
const sumFrom = (from, to, term) =>
  Array.from({ length: to - from + 1 }, (_, at) => term(from + at)).reduce((a, b) => a + b);
const choose = (total, chosen) =>
  chosen < 0 ? 0 : chosen === 0 ? 1 : (choose(total - 1, chosen - 1) * total) / chosen;

describe("the portable logarithm and exponential", () => {
  it("agree with the engine's to the last digits", () => {
    fc.assert(
      fc.property(fc.double({ min: 0, noNaN: true }), (x) => void expectNear(log(x), Math.log(x), 1e-15)),
      seeded,
    );
    fc.assert(
      fc.property(fc.double({ min: -1, noNaN: true }), (x) => void expectNear(log1p(x), Math.log1p(x), 1e-15)),
      seeded,
    );
    for (let power = -700; power < 709; power += 0.37) expectNear(exp(power), Math.exp(power), 1e-15);
  });

  it("handle the ends of their ranges", () => {
    expect([log(0), log(-1), log(1), exp(-Infinity), exp(1000), exp(0), exp(NaN)]).toEqual([
      -Infinity,
      NaN,
      0,
      0,
      Infinity,
      1,
      NaN,
    ]);
  });
});

describe("tail probabilities", () => {
  it("match closed forms", () => {
    expectNear(logGamma(0.5), Math.log(Math.PI) / 2, 1e-13);
    expectNear(logChoose(52, 5), Math.log(2_598_960), 1e-13);
    expectNear(exp(tails.logNormalTail(1.959963984540054)), 0.025, 1e-12);
    expectNear(exp(tails.logNormalTail(-1.959963984540054)), 0.975, 1e-12);
    for (const x of [0.1, 3, 50, 1e6]) {
      expectNear(tails.logChiSquaredTail(x, 2), -x / 2, 1e-12);
    }
    expectNear(exp(tails.logCorrelationTail(0.8, 4)), 0.2, 1e-12);
    expectNear(tails.logExplainedTail(0.3, 2, 40), 20 * Math.log(0.7), 1e-12);
    expectNear(exp(tails.logPoissonTail(2, 3)), 1 - 4 * Math.exp(-3), 1e-12);
  });

  it("match naive sums of the binomial and hypergeometric terms", () => {
    const count = fc.integer({ min: 0, max: 30 });
    const property = fc.property(count, count, count, count, (both, onlyFirst, onlySecond, neither) => {
      const [first, second, rows] = [both + onlyFirst, both + onlySecond, both + onlyFirst + onlySecond + neither];
      const binomial = sumFrom(both, first, (k) => choose(first, k) * 0.3 ** k * 0.7 ** (first - k));
      expectNear(exp(tails.logBinomialTail(both, first, 0.3)), binomial, 1e-10);
      const overlaps = sumFrom(both, first, (k) => choose(first, k) * choose(rows - first, second - k));
      expectNear(exp(tails.logOverlapTail(both, first, second, rows)), overlaps / choose(rows, second), 1e-10);
    });
    fc.assert(property, seeded);
  });

  it("stay finite far below the least double", () => {
    expectNear(tails.logBinomialTail(1e6, 1e6, 0.5), -1e6 * Math.LN2, 1e-9);
    expectNear(tails.logNormalTail(100), -5005.5242, 1e-7);
  });

  it("ask for more as more candidates are tried", () => {
    expect([1, 1e6].map((tried) => tails.beatsChance(log(1e-6), tried))).toEqual([true, false]);
  });
});
