import { roundTo } from "../tables/table.js";
import { isoDay, type Scene } from "./scene.js";

/** Columns in which there is nothing to find. */
const NOISE: ((scene: Scene) => string)[] = [
  (scene) => scene.addWithHoles("measure", scene.measure()),
  (scene) => scene.addWithHoles("label", scene.asLabels(scene.levels(2 + scene.random.below(7)))),
  (scene) => {
    const mean = scene.random.pick([0.7, 3, 20]);
    return scene.addWithHoles(
      "count",
      scene.each(() => scene.random.poisson(mean)),
    );
  },
  (scene) => scene.addWithHoles("measure", scene.measure()),
  (scene) =>
    scene.addWithHoles(
      "flag",
      scene.each(() => scene.random.chance(0.3)),
    ),
  (scene) =>
    scene.addWithHoles(
      "rating",
      scene.levels(5).map((level) => 5 - level),
    ),
  (scene) => scene.addWithHoles("place", scene.asLabels(scene.levels(Math.min(300, scene.share(0.1, 4))))),
];

export function addNoise(scene: Scene): void {
  scene.group = 0;
  const start = scene.random.below(NOISE.length);
  for (let at = 0; at < scene.conditions.noiseColumns; at++) NOISE[(start + at) % NOISE.length](scene);
}

/** Heavy tails are no outliers, and a count's zeros are no placeholders. */
export function addHardNoise(scene: Scene): void {
  const { random } = scene;
  const draws: Record<string, () => number> = {
    pareto: () => roundTo(10 / random.uniform() ** (1 / 1.5), 2),
    lognormal: () => roundTo(Math.exp(5 + 2 * random.normal()), 2),
    exponential: () => roundTo(-30 * Math.log(random.uniform()), 1),
    visits: () => (random.chance(0.5) ? 0 : random.poisson(4)),
    bimodal: () => roundTo((random.chance(0.4) ? 20 : 60) + 4 * random.normal(), 2),
    proportion: () => roundTo(random.uniform(), 3),
  };
  for (const [label, draw] of Object.entries(draws)) scene.addWithHoles(label, scene.each(draw));
}

/** A complete daily axis, or the days of events in random order: time that nothing else follows. */
export function addIdleTime(scene: Scene, order: "daily" | "events"): void {
  const days = Math.min(730, scene.share(0.05, 5));
  scene.add(
    "day",
    scene.each((row) => isoDay(12_000 + (order === "daily" ? row : scene.random.below(days)))),
  );
}
