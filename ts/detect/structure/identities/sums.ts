// Proposes weighted sums of columns, of differences between times, and of products of two columns.
import type { FrameColumn } from "../../../frame/frame.js";
import { subsets } from "../../../frame/subsets.js";
import { isTime } from "../../../frame/time/step.js";
import type { Runner } from "../../../pool/runner.js";
import { type Block, blocksOf, finiteValues } from "./blocks.js";
import { columnFeature, type Feature, fitFeatures, relationOf } from "./fit-features.js";
import { spreadOf } from "./precision.js";
import { monomial, type Relation, times } from "./relation.js";

/** The search for a sum of 8 takes detours, which the fit then prunes. */
const MOST_SEARCHED_TERMS = 24;
const MOST_SEARCHED_PRODUCTS = 10;
const MOST_TIMES = 8;
export const MOST_FACTORS = 24;

const columnOf = ({ expression }: Feature): FrameColumn => expression[0].factors[0];

/** Two times differ by so little of their spread that the fit could not find the difference by itself. */
const difference = ([a, b]: Feature[]): Feature => ({
  expression: [...a.expression, ...times(b.expression, [monomial(-1)])],
  values: a.values.map((value, row) => value - b.values[row]),
});

const product = ([a, b]: Feature[]): Feature => ({
  expression: times(a.expression, b.expression),
  values: a.values.map((value, row) => value * b.values[row]),
});

export const canBeFactor = ({ role, usable }: FrameColumn): boolean =>
  !isTime(usable) && usable.distinct > 2 && role !== "calendar-part";

async function sumsIn({ columns, rows }: Block, runner: Runner): Promise<Relation[]> {
  const features = columns.map((column) => columnFeature(column, rows));
  const timeFeatures = features.filter((feature) => isTime(columnOf(feature).usable)).slice(0, MOST_TIMES);
  // Wholes go first and are explained by their nearest parts, which keeps every sum short.
  const targets = [...features].sort((a, b) => spreadOf(columnOf(b)) - spreadOf(columnOf(a)));
  const inputs = [...features, ...subsets(timeFeatures, 2).map(difference)];
  const linear = await fitFeatures(targets, inputs, MOST_SEARCHED_TERMS, runner);
  const explained = new Set(linear.filter(({ isExact }) => isExact).map(({ terms }) => terms[0].feature));
  const factors = features.filter((feature) => canBeFactor(columnOf(feature))).slice(0, MOST_FACTORS);
  const isOpen = (feature: Feature): boolean => !explained.has(feature);
  const products = [...subsets(factors, 2), ...factors.map((factor) => [factor, factor])].map(product);
  const quadratic = await fitFeatures(
    targets.filter((target) => factors.includes(target) && isOpen(target)),
    [...factors.filter(isOpen), ...products],
    MOST_SEARCHED_PRODUCTS,
    runner,
  );
  return [...linear, ...quadratic].sort((a, b) => Number(b.isExact) - Number(a.isExact)).map(relationOf);
}

export async function proposeSums(columns: readonly FrameColumn[], runner: Runner): Promise<Relation[]> {
  return (await Promise.all(blocksOf(columns, finiteValues).map((block) => sumsIn(block, runner)))).flat();
}
