// Structures that no detector is tuned on. They are profiled only under --held-out.
import { range } from "d3-array";
import { fact } from "../known/fact.js";
import { about, exactly } from "../pattern.js";
import { roundTo } from "../tables/table.js";
import { formula } from "./identity-plants.js";
import { curve } from "./relation-plants.js";
import { isoDay, type Plant, plant } from "./scene.js";
import { addSeries, CALENDARS } from "./time-plants.js";

const openEnded = plant(100, (scene) => {
  const days = scene.each(() => isoDay(18_000 + scene.random.below(900)));
  const name = scene.add(
    "until",
    scene.spoil(days, scene.share(0.1), () => "9999-12-31"),
  );
  return [fact(`9999-12-31 stands for missing in ${name}`, about("sentinel", [name], "9999-12-31"))];
});

const impossibleZero = plant(300, (scene) => {
  const pressures = scene.each(() => Math.round(120 + 12 * scene.random.normal()));
  const name = scene.add(
    "pressure",
    scene.spoil(pressures, scene.share(0.05), () => 0),
  );
  return [fact(`0 stands for missing in ${name}`, about("sentinel", [name], 0))];
});

const detectionLimit = plant(300, (scene) => {
  const levels = scene.each(() => Math.max(0.5, roundTo(Math.exp(0.3 + scene.random.normal()), 3)));
  const name = scene.addWithHoles("floored", levels);
  return [fact(`${name} is floored at 0.5`, about("pile-up", [name], 0.5))];
});

const typos = plant(300, (scene) => {
  const cities = scene.each(() => scene.random.pick(["Rotterdam", "Barcelona", "Manchester", "Stockholm"]));
  const name = scene.add(
    "city",
    scene.spoil(cities, scene.share(0.005, 2), (city) => city.slice(0, 4) + city.slice(5)),
  );
  return [fact(`${name} has typos`, about("spelling-variants", [name]))];
});

const missingAboveLimit = plant(300, (scene) => {
  const ages = scene.each(() => 18 + scene.random.below(70));
  const salaries = scene.measure().map((cell, row) => (ages[row] > 66 ? null : cell));
  const names = [scene.add("age", ages), scene.add("salary", salaries)];
  return [fact(`${names[1]} is missing where ${names[0]} is high`, about("missing-when", names))];
});

const tripleKey = plant(300, (scene) => {
  const side = Math.ceil(Math.cbrt(scene.rows * 1.1));
  const triples = scene.random.positions(scene.rows, side ** 3);
  const names = range(3).map((power) =>
    scene.add("part", scene.asLabels(triples.map((triple) => Math.floor(triple / side ** power) % side))),
  );
  return [fact(`key (${names.join(", ")})`, exactly("key", names))];
});

export const subtleChanges: Plant = plant(1000, (scene) => {
  scene.add("time", scene.each(CALENDARS[scene.rows > 10_000 ? "hourly" : "daily"]));
  const isLate = (row: number): boolean => row > scene.rows * 0.6;
  const widening = addSeries(
    scene,
    "spread",
    () => 0,
    (row) => (isLate(row) ? 4 : 1),
  );
  const mixes = scene.each((row) => (scene.random.chance(isLate(row) ? 0.7 : 0.15) ? 0 : 1 + scene.random.below(2)));
  const mix = scene.add("mix", scene.asLabels(mixes));
  const falling = addSeries(scene, "decay", (row) => 8 * Math.exp((-2 * row) / scene.rows));
  return [
    fact(`the spread of ${widening} changes`, about("shift", [widening])),
    fact(`the mix of ${mix} changes`, about("shift", [mix])),
    fact(`${falling} falls`, about("trend|shift", [falling])),
  ];
});

export const CLINIC: Plant[] = [openEnded, impossibleZero, detectionLimit, typos, missingAboveLimit, tripleKey];

export const LEDGER: Plant[] = [
  formula("4a + 9b + 4c", (a, b, c) => 4 * a + 9 * b + 4 * c),
  formula("a squared", (a) => a * a),
  formula("100a / b, to one decimal", (a, b) => (100 * a) / b, { decimals: 1 }),
  formula("a - b + 250", (a, b) => a - b + 250),
  formula("a * b, but for a few rows", (a, b) => a * b, { wrong: 0.005 }),
];

export const CURVES: Plant[] = [
  curve(300, "a wave", (score) => Math.sin(3 * score), 0.25),
  curve(100, "a step", (score) => (score > 0.5 ? 2 : 0), 0.3),
  curve(300, "a V", Math.abs, 0.2),
];
