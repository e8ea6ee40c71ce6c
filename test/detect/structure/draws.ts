import { range, seededRandom } from "../../support/tables.js";
import { find } from "../values/find.js";

export const claims = async (kind, source, options) => (await find(kind, source, options)).map(({ claim }) => claim);

export const rounded = (value, places) => Number(value.toFixed(places));

/** Makers of independent columns of one length. */
export function draws(rowCount, seed = 1) {
  const random = seededRandom(seed);
  const column = (valueAt) => range(rowCount, valueAt);
  const whole = (low, high) => column(() => low + Math.floor(random() * (high - low + 1)));
  return {
    random,
    column,
    whole,
    amounts: (high = 1000, places = 2) => column(() => rounded(1 + random() * high, places)),
    labels: (prefix, levels) => whole(1, levels).map((level) => `${prefix}${level}`),
    blanked: (values, share) => values.map((value) => (random() < share ? null : value)),
  };
}

export const withRowsAppended = (table, rows) =>
  Object.fromEntries(
    Object.entries(table).map(([name, values]) => [name, [...values, ...rows.map((row) => values[row])]]),
  );
