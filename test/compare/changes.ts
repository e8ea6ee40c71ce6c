import { compare } from "../../ts/compare/compare.js";
import { range, seededRandom } from "../support/tables.js";

/** Seeded columns: `draws(1).normal(500)`. */
export function draws(seed) {
  const random = seededRandom(seed);
  const gauss = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  return {
    random,
    normal: (rows, mean = 100, sd = 10) => range(rows, () => Math.round((mean + sd * gauss()) * 1000) / 1000),
    labels: (rows, choices) => range(rows, () => choices[Math.floor(random() * choices.length)]),
  };
}

export const compared = (before, after, options = {}) => compare(before, after, { workers: 0, ...options });

export const changesOf = async (...given) => (await compared(...given)).findings;

/** The changes to a table of one column, `x`. */
export const changesIn = (before, after, options) => changesOf({ x: before }, { x: after }, options);

export const kindsOf = (findings) => findings.map(({ kind }) => kind);

export const claimsOf = (findings) => findings.map(({ claim }) => claim);

export const everyNth = (cells, step, value) => cells.map((cell, row) => (row % step === 0 ? value : cell));
