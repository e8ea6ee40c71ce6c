import type { FrameColumn } from "../../../frame/frame.js";
import { dayLength } from "../../../frame/time/step.js";
import { defineKernel } from "../../../pool/kernel.js";
import type { Runner } from "../../../pool/runner.js";
import { numberIn } from "../numbering.js";
import { monomial, type Relation, simplified, times } from "./relation.js";

/** An expression in the columns, and its values in a block's rows. */
export interface Feature {
  expression: Relation;
  values: number[];
}

interface SparseFit {
  target: number;
  inputs: number[];
  weights: Float64Array;
  errors: Float64Array;
  constant: number;
  constantError: number;
  isExact: boolean;
}

/** The weighted features and the constant add up to zero. The target comes first, with the weight -1. */
export interface Fit {
  terms: { feature: Feature; weight: number; slack: number }[];
  constant: { weight: number; slack: number };
  isExact: boolean;
}

const sparseFits = defineKernel<
  {
    values: Float64Array;
    rows: number;
    targets: Uint16Array;
    inputs: Uint16Array;
    sources: Uint16Array;
    mostTerms: number;
  },
  SparseFit[]
>("sparse_fits");

/** Standard errors are understated where the worst rows were dropped. */
const ERRORS_OF_SLACK = 6;

export function columnFeature(column: FrameColumn, rows: readonly number[]): Feature {
  const [{ values }, divisor] = [column.usable.sample, dayLength(column.usable)];
  return { expression: [monomial(1, column)], values: rows.map((row) => values[row] / divisor) };
}

/** A column is trivially explained by its own square, complement or difference from another, so the fit must know them. */
function sourcesOf(features: readonly Feature[]): Uint16Array {
  const numbers = new Map<FrameColumn, number>();
  const sources = new Uint16Array(2 * features.length);
  for (let at = 0; at < features.length; at++) {
    const { expression } = features[at];
    const [first, last] = [expression[0].factors, expression[expression.length - 1].factors];
    // A complement starts with its constant.
    sources[2 * at] = numberIn(numbers, first[0] ?? last[0]);
    sources[2 * at + 1] = numberIn(numbers, last[last.length - 1]);
  }
  return sources;
}

function hasFiniteValues({ values }: Feature): boolean {
  for (let row = 0; row < values.length; row++) if (!Number.isFinite(values[row])) return false;
  return true;
}

/** For each target in turn, the few inputs of which it is very nearly a weighted sum, if there are any. */
export async function fitFeatures(targets: Feature[], inputs: Feature[], mostTerms: number, runner: Runner) {
  const features = [...new Set([...inputs, ...targets])].filter(hasFiniteValues);
  if (features.length < 2 || targets.length === 0) return [];
  const positions = new Map(features.map((feature, at) => [feature, at]));
  const positionsOf = (some: Feature[]): Uint16Array =>
    new Uint16Array(some.map((one) => positions.get(one)).filter((at) => at !== undefined));
  const rows = features[0].values.length;
  const values = new Float64Array(rows * features.length);
  for (const [feature, at] of positions) values.set(feature.values, at * rows);
  const request = {
    values,
    rows,
    targets: positionsOf(targets),
    inputs: positionsOf(inputs),
    sources: sourcesOf(features),
    mostTerms,
  };
  return (await runner.run(sparseFits, request)).map(
    (fit): Fit => ({
      terms: [
        { feature: features[fit.target], weight: -1, slack: 0 },
        ...fit.inputs.map((input, at) => ({
          feature: features[input],
          weight: fit.weights[at],
          slack: ERRORS_OF_SLACK * fit.errors[at],
        })),
      ],
      constant: { weight: fit.constant, slack: ERRORS_OF_SLACK * fit.constantError },
      isExact: fit.isExact,
    }),
  );
}

export const relationOf = ({ terms, constant }: Fit): Relation =>
  simplified([
    ...terms.flatMap(({ feature, weight, slack }) => times(feature.expression, [{ weight, slack, factors: [] }])),
    { ...constant, factors: [] },
  ]);
