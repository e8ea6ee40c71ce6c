// Proposes products, powers and ratios, which are sums of logarithms. A rate also enters as one minus itself and one
// plus itself, which gives discounts, taxes and shares of a sum.
import type { FrameColumn } from "../../../frame/frame.js";
import type { Runner } from "../../../pool/runner.js";
import { log } from "../../stats/logarithm.js";
import { type Block, blocksOf, type Usability } from "./blocks.js";
import { columnFeature, type Feature, type Fit, fitFeatures } from "./fit-features.js";
import { monomial, type Relation, simplified, times } from "./relation.js";
import { canBeFactor, MOST_FACTORS } from "./sums.js";

const MOST_SEARCHED_FACTORS = 12;
const MOST_FACTORS_IN_ONE = 6;
const HIGHEST_POWER = 3;
/** How far from a whole number a fitted power may be. The recount has the last word. */
const POWER_SLACK = 0.05;

/** 1 for a column of rates, and 100 for one that could be percentages. */
function wholeOf({ usable: { numbers } }: FrameColumn): number | undefined {
  return numbers && numbers.min >= 0 ? [1, 100].find((whole) => numbers.max <= whole) : undefined;
}

const hasLogarithms: Usability = (column) => {
  const { missing, infinite, numbers } = column.usable;
  const whole = wholeOf(column);
  const isComplete = missing + infinite === 0 && numbers?.zeros === 0 && numbers.max !== whole;
  return isComplete ? undefined : (value) => value !== 0 && value !== whole && Number.isFinite(value);
};

function complementsOf(column: FrameColumn, { values }: Feature): Feature[] {
  const whole = wholeOf(column);
  if (whole === undefined) return [];
  return [-1, 1].map((sign) => ({
    expression: [monomial(whole), monomial(sign, column)],
    values: values.map((value) => whole + sign * value),
  }));
}

/** Rounds the powers, and takes the constant factor from the rows again, where its sign shows. */
function relationOf(fit: Fit, plain: Map<Feature, Feature>): Relation[] {
  const least = Math.min(...fit.terms.map(({ weight }) => Math.abs(weight)));
  const powers = fit.terms.map(({ weight }) => Math.round(weight / least));
  const areWhole = fit.terms.every(({ weight }, at) => Math.abs(weight / least - powers[at]) <= POWER_SLACK);
  if (!areWhole || powers.length > MOST_FACTORS_IN_ONE || powers.some((power) => Math.abs(power) > HIGHEST_POWER))
    return [];
  const [above, below] = [1, -1].map((sign) =>
    fit.terms.flatMap(({ feature }, at) => Array(Math.max(0, sign * powers[at])).fill(plain.get(feature)) as Feature[]),
  );
  const valueAt = (side: Feature[], row: number): number => side.reduce((value, { values }) => value * values[row], 1);
  const ratios = fit.terms[0].feature.values.map((_, row) => valueAt(above, row) / valueAt(below, row));
  ratios.sort((a, b) => a - b);
  const [low, middle, high] = [0.25, 0.5, 0.75].map((share) => ratios[Math.floor(share * ratios.length)]);
  const expand = (side: Feature[], start: Relation): Relation =>
    side.reduce((terms, { expression }) => times(terms, expression), start);
  const factor = { weight: -middle, slack: high - low, factors: [] };
  return [simplified([...expand(above, [monomial(1)]), ...expand(below, [factor])])];
}

async function productsIn({ columns, rows }: Block, runner: Runner): Promise<Relation[]> {
  const features = columns.map((column) => columnFeature(column, rows));
  const complements = columns
    .map((column, at) => ({ whole: wholeOf(column) ?? Number.MAX_VALUE, both: complementsOf(column, features[at]) }))
    .sort((a, b) => a.whole - b.whole)
    .slice(0, MOST_FACTORS)
    .flatMap(({ both }) => both);
  const plain = new Map(
    [...features, ...complements].map((feature) => [
      { ...feature, values: feature.values.map((value) => log(Math.abs(value))) },
      feature,
    ]),
  );
  const logarithms = [...plain.keys()];
  const fits = await fitFeatures(logarithms.slice(0, features.length), logarithms, MOST_SEARCHED_FACTORS, runner);
  return fits.flatMap((fit) => relationOf(fit, plain));
}

export async function proposeProducts(columns: readonly FrameColumn[], runner: Runner): Promise<Relation[]> {
  const blocks = blocksOf(columns.filter(canBeFactor), hasLogarithms);
  return (await Promise.all(blocks.map((block) => productsIn(block, runner)))).flat();
}
