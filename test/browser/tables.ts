import { orders, range } from "../support/tables.js";

/** The orders table as the text of a file. */
export function ordersCsv(rowCount = 600, separator = ",") {
  const table = orders(rowCount);
  const cellsOf = (row) => Object.values(table).map((column) => column[row]?.toISOString?.() ?? column[row]);
  return [Object.keys(table), ...range(rowCount, cellsOf)].map((cells) => `${cells.join(separator)}\n`).join("");
}

export const csvFile = (text, name = "orders.csv") => ({ name, mimeType: "text/csv", buffer: Buffer.from(text) });
