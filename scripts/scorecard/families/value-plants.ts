import { deviation, max, quantile } from "d3-array";
import { fact } from "../known/fact.js";
import { about } from "../pattern.js";
import { roundTo } from "../tables/table.js";
import { isoDay, type Plant, plant } from "./scene.js";

const numericSentinel = plant(100, (scene) => {
  const [value, count] = [scene.random.pick([-999, -9999, 99999, 999999, -1]), scene.share(0.03, 4)];
  const measure = scene.measure().map((cell) => Math.abs(cell) + 10);
  const name = scene.add(
    "sentinel",
    scene.spoil(measure, count, () => value),
  );
  return [fact(`${value} stands for missing in ${name}`, about("sentinel", [name], value, count))];
});

const textSentinel = plant(30, (scene) => {
  const [value, count] = [scene.random.pick(["?", "unknown", "Unknown"]), scene.share(0.06, 3)];
  const name = scene.add(
    "sentinel",
    scene.spoil(scene.asLabels(scene.levels(4)), count, () => value),
  );
  return [fact(`${value} stands for missing in ${name}`, about("sentinel", [name], value, count))];
});

const outliers = plant(30, (scene) => {
  const measure = scene.measure();
  const far = (max(measure) as number) * 5 + 60 * (deviation(measure) as number);
  const count = scene.rows < 100 ? 1 : 3;
  const cells = scene.spoil(measure, count, () =>
    roundTo(far * scene.random.between(8, 10), scene.conditions.decimals),
  );
  const name = scene.add("outlier", cells);
  return [fact(`${count} far values in ${name}`, about("outlier", [name]))];
});

const cap = plant(300, (scene) => {
  const measure = scene.measure();
  const limit = Math.round(quantile(measure, 0.88) as number);
  const name = scene.addWithHoles(
    "capped",
    measure.map((cell) => Math.min(cell, limit)),
  );
  return [fact(`${name} is capped at ${limit}`, about("pile-up", [name], limit))];
});

const strays = plant(100, (scene) => {
  const count = scene.share(0.002, 2);
  const cells = scene.spoil(scene.measure(), count, (cell, turn) => (turn % 2 ? `${cell} kg` : `ca. ${cell}`));
  const name = scene.add("strays", cells);
  return [fact(`${count} cells of ${name} are not numbers`, about("stray-values", [name], count))];
});

const spellings = plant(30, (scene) => {
  const respell = (label: string, turn: number): string => (turn % 2 ? `${label} ` : label.toUpperCase());
  const name = scene.add("spelling", scene.spoil(scene.asLabels(scene.levels(4)), scene.share(0.03, 3), respell));
  return [fact(`${name} has variants in case and spacing`, about("spelling-variants", [name]))];
});

const heaping = plant(300, (scene) => {
  const ages = scene.each(() => Math.round(scene.random.between(18, 50) + scene.random.between(0, 40)));
  const heaped = ages.map((age) => (scene.random.chance(0.5) ? 5 * Math.round(age / 5) : age));
  const name = scene.addWithHoles("heaped", heaped);
  return [fact(`${name} is rounded to 5`, about("heaping", [name]))];
});

const mixedDates = plant(30, (scene) => {
  const days = scene.each(() => isoDay(17_000 + scene.random.below(2000)));
  const dotted = (day: string): string => day.split("-").reverse().join(".");
  const name = scene.add("formats", scene.spoil(days, scene.share(0.3), dotted));
  return [fact(`${name} has two date formats`, about("mixed-formats", [name]))];
});

const emails = plant(30, (scene) => {
  const people = scene.asLabels(scene.levels(Math.min(5000, scene.share(0.5))));
  const name = scene.addWithHoles(
    "contact",
    people.map((person) => `${person}@example.org`),
  );
  return [fact(`${name} holds emails`, about("personal-data", [name]))];
});

const emptyAndConstant = plant(30, (scene) => {
  const sparse = scene.add(
    "sparse",
    scene.spoil(scene.measure(), scene.share(0.8), () => null),
  );
  const constant = scene.add(
    "constant",
    scene.each(() => "v2"),
  );
  return [
    fact(`${sparse} is mostly missing`, about("missing", [sparse])),
    fact(`${constant} is constant`, about("constant", [constant])),
  ];
});

const nearlyConstant = plant(300, (scene) => {
  const usual = scene.each(() => "active");
  const name = scene.add(
    "lopsided",
    scene.spoil(usual, scene.share(0.004), () => "closed"),
  );
  return [fact(`${name} is nearly constant`, about("concentration|constant", [name]))];
});

const sorted = plant(30, (scene) => {
  const descending = scene.measure().sort((a, b) => b - a);
  const name = scene.add("sorted", descending);
  return [fact(`sorted by ${name}`, about("sorted", [name]))];
});

export const SPOILED_NUMBERS: Plant[] = [numericSentinel, outliers, cap, strays, heaping, sorted];
export const SPOILED_TEXT: Plant[] = [textSentinel, spellings, mixedDates, emails, emptyAndConstant, nearlyConstant];
