import { fact } from "../known/fact.js";
import { about } from "../pattern.js";
import { roundTo } from "../tables/table.js";
import { type Plant, plant } from "./scene.js";

export const leakyOutcome: Plant = plant(300, (scene) => {
  const scores = scene.normals();
  const outcomes = scores.map((score) => scene.random.chance(1 / (1 + Math.exp(0.7 - 2 * score))));
  const driver = scene.addWithHoles("driver", scene.asMeasure(scores));
  const byMissing = scene.add(
    "refund",
    scene.measure().map((cell, row) => (outcomes[row] ? cell : null)),
  );
  const byLabel = scene.add("reason", scene.asLabels(outcomes.map((lost) => scene.random.below(3) + (lost ? 3 : 0))));
  const target = scene.add(
    "target",
    outcomes.map((lost) => (lost ? "lost" : "kept")),
  );
  scene.target = target;
  return [
    fact(`${driver} drives ${target}`, about("outcome", [driver, target])),
    fact(`${byMissing} leaks ${target} by being missing`, about("leakage", [byMissing, target])),
    fact(`${byLabel} leaks ${target}`, about("leakage", [byLabel, target])),
  ];
});

export const hardSlice: Plant = plant(1000, (scene) => {
  const [scores, levels] = [scene.normals(), scene.levels(5)];
  const prices = scene.each((row) => 100 + 20 * scores[row] + (levels[row] === 2 ? 30 : 5) * scene.random.normal());
  const driver = scene.addWithHoles("driver", scene.asMeasure(scores));
  const slice = scene.add("slice", scene.asLabels(levels));
  const target = scene.add(
    "target",
    prices.map((price) => roundTo(price, 2)),
  );
  scene.target = target;
  return [
    fact(`${driver} drives ${target}`, about("outcome", [driver, target])),
    fact(`a model of ${target} fails in one ${slice}`, about("model-failure", [slice])),
  ];
});
