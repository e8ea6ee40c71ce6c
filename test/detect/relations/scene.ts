import { RELATION_DETECTORS } from "../../../ts/detect/relations/detectors.js";
import { profile } from "../../../ts/index.js";
import { range, seededRandom } from "../../support/tables.js";

export const KINDS = RELATION_DETECTORS.map(({ id }) => id);

export const relate = (source, options = {}) => profile(source, { detectors: KINDS, workers: 0, ...options });

export async function found(kind, source, options = {}) {
  return (await relate(source, options)).findings.filter((finding) => finding.kind === kind);
}

/** Makers of seeded columns, all of one length. */
export function scene(rows, seed = 1) {
  const random = seededRandom(seed);
  const bell = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  const each = (cellAt) => range(rows, cellAt);
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  const walk = () => {
    let level = 0;
    return each(() => {
      level += bell();
      return level;
    });
  };
  return {
    random,
    bell,
    each,
    pick,
    walk,
    uniform: () => each(random),
    normal: () => each(bell),
    labels: (choices) => each(() => pick([...choices])),
    days: () => each((row) => new Date(Date.UTC(2015, 0, 1 + row))),
    noise: (count) => Object.fromEntries(range(count, (number) => [`noise_${number}`, each(bell)])),
  };
}
