import type { Fact } from "../known/fact.js";
import { Random } from "../tables/random.js";
import type { Family } from "./families.js";
import { addNoise } from "./noise.js";
import { type Conditions, Scene, TAILS } from "./scene.js";

/** A long table is kept narrow, since it is held as plain arrays. */
const LONG_ROWS = 100_000;

export const canGrow = ({ plants, maxRows = Number.POSITIVE_INFINITY }: Family, rows: number): boolean =>
  rows <= maxRows && (plants.length === 0 || plants.some(({ minRows }) => minRows <= rows));

/** One table of a family, and what was planted in it. */
export function generate(family: Family, rows: number, seed: number): { scene: Scene; planted: Fact[] } {
  const random = new Random(`${family.name} ${rows} ${seed}`);
  const conditions: Conditions = {
    rows,
    noiseColumns: random.pick(rows < LONG_ROWS ? [2, 6, 20] : [2, 4]),
    missing: random.pick([0, 0.02, 0.15]),
    decimals: random.pick([0, 2, 4]),
    tails: random.pick(TAILS),
    ...family.conditions,
  };
  const scene = new Scene(random, conditions);
  addNoise(scene);
  family.noise?.(scene);
  const planted = family.plants
    .filter(({ minRows }) => minRows <= rows)
    .flatMap((plant) => {
      scene.group++;
      return plant.grow(scene);
    });
  scene.table = random.shuffled(scene.table);
  return { scene, planted };
}
