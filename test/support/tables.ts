import { join } from "node:path";
import { root } from "../../scripts/build/root.js";

export const examplePath = join(root, "examples/bakery.csv");

/** A file's bytes from its lines. */
export const csv = (...lines) => new TextEncoder().encode(`${lines.join("\n")}\n`);

export const range = (length, valueAt = (row) => row) => Array.from({ length }, (_, row) => valueAt(row));

/** Numbers from 0 to 1, the same for each seed. */
export function seededRandom(seed) {
  let state = seed;
  return () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
  };
}

/** Orders with something of every type, and something for most detectors to find. */
export function orders(rowCount, seed = 1) {
  const random = seededRandom(seed);
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  const [net, tax] = [
    range(rowCount, () => Math.round(random() * 1e6)),
    range(rowCount, () => Math.round(random() * 900)),
  ];
  const city = range(rowCount, () => pick(["Ålesund", "Bergen", "Cádiz", "Delft", "Évora"]));
  return {
    id: range(rowCount, (row) => `ORD-${row + 1000}`),
    placed: range(
      rowCount,
      (row) => new Date(Date.UTC(2024, 0, 1) + (row + (row > rowCount / 2 ? 40 : 0)) * 3_600_000),
    ),
    city,
    coastal: city.map((name) => name < "D" || name === "Ålesund"),
    net,
    tax,
    gross: net.map((value, row) => value + tax[row]),
    weight: net.map((value) => (random() < 0.04 ? -999 : value / 1000 + random() * 200)),
    rating: range(rowCount, () => (random() < 0.4 ? null : pick([1, 2, 3, 4, 5]))),
  };
}
