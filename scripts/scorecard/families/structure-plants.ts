import { range } from "d3-array";
import { fact } from "../known/fact.js";
import { about, exactly } from "../pattern.js";
import { isoDay, type Plant, plant } from "./scene.js";

const compositeKey = plant(100, (scene) => {
  const side = Math.ceil(Math.sqrt(scene.rows * 1.2));
  const pairs = scene.random.positions(scene.rows, side * side);
  const store = scene.add("store", scene.asLabels(pairs.map((pair) => pair % side)));
  const item = scene.add("item", scene.asLabels(pairs.map((pair) => Math.floor(pair / side))));
  return [fact(`key (${store}, ${item})`, exactly("key", [store, item]))];
});

const hierarchy = plant(100, (scene) => {
  const towns = scene.levels(Math.min(400, scene.share(0.12)));
  const town = scene.add("town", scene.asLabels(towns));
  const region = scene.addWithHoles("region", scene.asLabels(towns.map((level) => level % 4)));
  return [fact(`${town} fixes ${region}`, about("dependency", [town, region]))];
});

const brokenDependency = plant(1000, (scene) => {
  const products = scene.levels(40);
  const makers = products.map((level) => level % 7);
  const count = scene.share(0.003);
  const spoiled = scene.spoil(makers, count, (maker) => (maker + 1) % 7) as number[];
  const [product, maker] = [
    scene.add("product", scene.asLabels(products)),
    scene.add("maker", scene.asLabels(spoiled)),
  ];
  return [fact(`${product} fixes ${maker} but for ${count} rows`, about("dependency", [product, maker], count))];
});

const pairDependency = plant(1000, (scene) => {
  const [sizes, zones] = [scene.levels(6), scene.levels(7)];
  const tariffs = range(42).map(() => scene.random.below(9));
  const names = [sizes, zones, scene.each((row) => tariffs[sizes[row] * 7 + zones[row]])].map((levels) =>
    scene.add("tariff", scene.asLabels(levels)),
  );
  return [fact(`${names[0]} and ${names[1]} fix ${names[2]}`, exactly("dependency", names))];
});

const recoding = plant(30, (scene) => {
  const levels = scene.levels(4);
  const codes = scene.random.shuffled([110, 240, 375, 980]);
  const label = scene.add("name", scene.asLabels(levels));
  const code = scene.add(
    "code",
    levels.map((level) => codes[level]),
  );
  return [fact(`${code} recodes ${label}`, about("recoding", [label, code]))];
});

const missingTogether = plant(30, (scene) => {
  const blank = new Set(scene.random.positions(scene.share(0.15, 6), scene.rows));
  const names = range(3).map(() =>
    scene.add(
      "together",
      scene.measure().map((cell, row) => (blank.has(row) ? null : cell)),
    ),
  );
  return [fact(`${names.join(", ")} are missing together`, about("missing-together", names))];
});

const missingWhen = plant(100, (scene) => {
  const levels = scene.levels(3);
  const cells = scene.measure().map((cell, row) => (levels[row] === 1 && scene.random.chance(0.9) ? null : cell));
  const [group, blanked] = [scene.add("channel", scene.asLabels(levels)), scene.add("blanked", cells)];
  return [fact(`${blanked} is missing in one ${group}`, about("missing-when", [group, blanked]))];
});

const twoTimes = plant(100, (scene) => {
  const starts = scene.each(() => 18_000 + scene.random.below(Math.min(700, scene.share(0.2))));
  const opened = scene.add("opened", starts.map(isoDay));
  const closed = scene.addWithHoles(
    "closed",
    starts.map((day) => isoDay(day + scene.random.below(30))),
  );
  return [fact(`${opened} <= ${closed}`, about("ordering", [opened, closed]))];
});

/** Rows entered twice. It comes last, as it repeats the rows of every column. */
export const repeatedRows: Plant = plant(30, (scene) => {
  for (const _ of range(4)) scene.add("amount", scene.measure());
  const count = scene.share(0.02, 2);
  scene.takeRows(scene.random.shuffled([...range(scene.rows), ...scene.random.positions(count, scene.rows)]));
  return [fact(`${count} rows repeat`, about("duplicate-rows", []))];
});

export const reenteredRows: Plant = plant(100, (scene) => {
  for (const _ of range(4)) scene.add("amount", scene.measure());
  const count = scene.share(0.03, 4);
  scene.takeRows([...range(scene.rows), ...scene.random.positions(count, scene.rows)]);
  const id = scene.add(
    "id",
    scene.each((row) => `R${100_000 + row}`),
  );
  return [fact(`${count} rows repeat but for ${id}`, about("near-duplicate-rows", []))];
});

export const KEYS_AND_DEPENDENCIES: Plant[] = [compositeKey, hierarchy, brokenDependency, pairDependency, recoding];
export const HOLES_AND_ORDER: Plant[] = [missingTogether, missingWhen, twoTimes];
