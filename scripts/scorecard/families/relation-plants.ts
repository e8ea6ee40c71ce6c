import { fact } from "../known/fact.js";
import { about, exactly } from "../pattern.js";
import { roundTo } from "../tables/table.js";
import { type Plant, plant } from "./scene.js";

/** Two measures, the second a noisy curve of the first. */
export function curve(minRows: number, text: string, shape: (score: number) => number, noise: number): Plant {
  return plant(minRows, (scene) => {
    const scores = scene.normals();
    const responses = scores.map((score) => roundTo(50 + 10 * (shape(score) + noise * scene.random.normal()), 2));
    const names = [scene.addWithHoles("x", scene.asMeasure(scores)), scene.addWithHoles("y", responses)];
    return [fact(`${names[1]} is ${text} of ${names[0]}`, about("association|predictable", names))];
  });
}

const linkedLabels = plant(300, (scene) => {
  const levels = scene.levels(4);
  const echoes = levels.map((level) => (scene.random.chance(0.65) ? level : scene.random.below(4)));
  const names = [levels, echoes].map((codes) => scene.addWithHoles("linked", scene.asLabels(codes)));
  return [fact(`${names.join(" and ")} move together`, about("association|predictable|rule|hotspot", names))];
});

const oneGroupDiffers = plant(300, (scene) => {
  const levels = scene.levels(5);
  const scores = levels.map((level) => scene.random.normal() + (level === 2 ? 2 : 0));
  const names = [scene.add("group", scene.asLabels(levels)), scene.addWithHoles("raised", scene.asMeasure(scores))];
  return [fact(`${names[1]} is higher in one ${names[0]}`, about("contrast|association", names))];
});

const unitError = plant(300, (scene) => {
  const levels = scene.levels(6);
  const weights = scene.measure().map((cell, row) => roundTo(cell * (levels[row] === 3 ? 1000 : 1), 4));
  const names = [scene.add("site", scene.asLabels(levels)), scene.addWithHoles("weight", weights)];
  return [fact(`${names[1]} is 1,000 times larger in one ${names[0]}`, about("contrast", names))];
});

const simpson = plant(300, (scene) => {
  const [levels, scores] = [scene.levels(3), scene.normals()];
  const xs = scene.each((row) => roundTo(20 + 3 * levels[row] + scores[row], 2));
  const ys = scene.each((row) => roundTo(40 - 3 * levels[row] + 0.7 * scores[row] + 0.7 * scene.random.normal(), 2));
  const names = [scene.addWithHoles("x", xs), scene.addWithHoles("y", ys), scene.add("group", scene.asLabels(levels))];
  return [fact(`${names[0]} and ${names[1]} reverse within ${names[2]}`, exactly("simpson", names))];
});

const xor = plant(1000, (scene) => {
  const [first, second] = [scene.normals(), scene.normals()];
  const outcomes = scene.each((row) => (first[row] * second[row] > 0 !== scene.random.chance(0.05) ? "on" : "off"));
  const names = [...[first, second].map((scores) => scene.add("input", scene.asMeasure(scores)))];
  names.push(scene.add("xor", outcomes));
  return [fact(`${names[2]} is the XOR of ${names[0]} and ${names[1]}`, about("predictable|rule", names))];
});

const rule = plant(1000, (scene) => {
  const [plans, regions] = [scene.levels(3), scene.levels(3)];
  const statuses = scene.each((row) => (plans[row] === 0 && regions[row] === 1 ? 3 : scene.random.below(4)));
  const names = [plans, regions, statuses].map((levels) => scene.add("rule", scene.asLabels(levels)));
  return [fact(`one ${names[0]} with one ${names[1]} fixes ${names[2]}`, about("rule|hotspot", names))];
});

const neverTogether = plant(1000, (scene) => {
  const colours = scene.levels(5);
  const sizes = scene
    .levels(5)
    .map((size, row) => (colours[row] === 1 && size === 1 ? scene.random.pick([0, 2, 3, 4]) : size));
  const names = [colours, sizes].map((levels) => scene.add("never", scene.asLabels(levels)));
  return [fact(`one ${names[0]} never occurs with one ${names[1]}`, about("hotspot|rule", names))];
});

export const PAIRS: Plant[] = [
  curve(30, "a tight line", (score) => score, 0.15),
  curve(300, "a loose line", (score) => -score, 1),
  curve(100, "an exponential", Math.exp, 0.2),
  curve(300, "a U", (score) => score * score, 0.4),
  linkedLabels,
];

export const GROUPS: Plant[] = [oneGroupDiffers, unitError, simpson];
export const INTERACTIONS: Plant[] = [xor, rule, neverTogether];
