import type { Shape } from "./shape.js";

/** The row whose values a row takes: its own, or for 3% of rows an earlier one's. */
const ROW = "(CASE WHEN uniform(i, 0) < 0.03 THEN floor(uniform(i, 1) * i)::BIGINT ELSE i END)";
const SPELLINGS = "['N/A', 'n/a', '-', 'null', '?', 'missing']";

/** One row in 200 is empty, and one cell in ten has a stray space. A share of cells is spelled as missing. */
function dirty(stream: number, missingShare: number, value: string): string {
  const cell = `CASE WHEN uniform(${ROW}, ${stream}) < ${missingShare} THEN pick(i, ${stream + 20}, ${SPELLINGS}) ELSE (${value})::VARCHAR END`;
  const spaced = `CASE below(i, ${stream + 40}, 20) WHEN 0 THEN concat(${cell}, ' ') WHEN 1 THEN concat(' ', ${cell}) ELSE ${cell} END`;
  return `CASE WHEN uniform(i, 2) >= 0.005 THEN ${spaced} END`;
}

const price = `exp(4 + 1.5 * normal(${ROW}, 72))`;

/** An export as people make it, with text to trim and to cast, duplicate and empty rows, and an empty column. */
export const dirtyOrders = (rows: number): Shape => ({
  name: "dirty-orders",
  rows,
  columns: [
    ["Order ID", dirty(3, 0, `1000000 + ${ROW}`)],
    ["Customer Name", dirty(4, 0.02, `word(below(${ROW}, 70, 2000)) || ' ' || word(below(${ROW}, 71, 5000))`)],
    ["City", dirty(5, 0.05, `word(skewed(${ROW}, 73, 800)) || 'ville'`)],
    [
      "Unit Price",
      dirty(6, 0.05, `format(CASE WHEN uniform(${ROW}, 74) < 0.3 THEN '\${:,.2f}' ELSE '{:.2f}' END, ${price})`),
    ],
    ["Quantity", dirty(7, 0.05, `1 + skewed(${ROW}, 75, 12)`)],
    ["Weight (kg)", dirty(8, 0.05, `round(exp(normal(${ROW}, 76) / 2), 3)`)],
    ["OrderDate", dirty(9, 0.02, `DATE '2021-01-01' + below(${ROW}, 77, 1461)::INTEGER`)],
    ["Is Gift", dirty(10, 0.05, `pick(${ROW}, 78, ['no', 'No', 'yes', 'Yes'])`)],
    ["Notes", "NULL::VARCHAR"],
  ],
});
