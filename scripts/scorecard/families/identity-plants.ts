import { cumsum, range } from "d3-array";
import { fact } from "../known/fact.js";
import { exactly } from "../pattern.js";
import { roundTo, tidy } from "../tables/table.js";
import { isoDay, type Plant, plant } from "./scene.js";

interface Recipe {
  /** The result is rounded to this many decimals. */
  decimals?: number;
  /** This share of its rows is wrong. */
  wrong?: number;
}

/** A column computed from as many measures as `compute` has parameters. */
export function formula(text: string, compute: (...terms: number[]) => number, recipe: Recipe = {}): Plant {
  const { decimals, wrong = 0 } = recipe;
  return plant(wrong > 0 ? 1000 : 30, (scene) => {
    const inputs = range(compute.length).map(() => scene.measure().map((cell) => tidy(Math.abs(cell) + 1)));
    const exact = scene.each((row) => compute(...inputs.map((input) => input[row])));
    const saved = exact.map((value) => (decimals === undefined ? tidy(value) : roundTo(value, decimals)));
    const results = scene.spoil(saved, Math.round(scene.rows * wrong), (value) => tidy(value * 2 + 17));
    const names = [...inputs.map((input) => scene.add("term", input)), scene.addWithHoles("result", results)];
    const kinds = inputs.length === 1 ? "identity|recoding" : "identity";
    return [fact(`${names.at(-1)} = ${text}, of ${names.slice(0, -1).join(", ")}`, exactly(kinds, names))];
  });
}

const dateDifference = plant(30, (scene) => {
  const starts = scene.each(() => 18_000 + scene.random.below(700));
  const lengths = scene.each(() => 1 + scene.random.below(40));
  const names = [
    scene.add("start", starts.map(isoDay)),
    scene.add(
      "end",
      starts.map((day, row) => isoDay(day + lengths[row])),
    ),
    scene.add("days", lengths),
  ];
  return [fact(`${names[2]} is the difference of two dates`, exactly("identity", names))];
});

const runningTotal = plant(30, (scene) => {
  const changes = scene.each(() => Math.round(100 * scene.random.normal()));
  const balances = Array.from(cumsum(changes), (sum) => sum + 50_000);
  const names = [scene.add("change", changes), scene.add("balance", balances)];
  return [fact(`${names[0]} is the row-to-row difference of ${names[1]}`, exactly("identity", names))];
});

export const SUMS: Plant[] = [
  formula("1.8a + 32", (a) => 1.8 * a + 32),
  formula("a + b - c", (a, b, c) => a + b - c),
  formula("a + b, but for a few rows", (a, b) => a + b, { wrong: 0.003 }),
  formula("a sum of six", (a, b, c, d, e, f) => a + b + c + d + e + f),
  runningTotal,
];

export const PRODUCTS: Plant[] = [
  formula("a * b, to the cent", (a, b) => a * b, { decimals: 2 }),
  formula("a / b", (a, b) => a / b, { decimals: 5 }),
  formula("a / (a + b)", (a, b) => a / (a + b), { decimals: 6 }),
  formula("a * b + c", (a, b, c) => a * b + c),
  dateDifference,
];
