import type { ColumnCard } from "../../report/report.js";

const BARS = "▁▂▃▄▅▆▇█";
const MOST_BARS = 13;

/** A card's histogram, or the counts of its commonest values, as a row of small bars. */
export function sparkline({ histogram, top, distinct }: ColumnCard): string {
  const counts = histogram?.counts ?? (top[0]?.count > 1 ? top.map(({ count }) => count) : []);
  if (distinct < 2) return "";
  const merged = Math.ceil(counts.length / MOST_BARS);
  const sums = Array.from({ length: Math.ceil(counts.length / merged) }, (_, bar) =>
    counts.slice(bar * merged, (bar + 1) * merged).reduce((sum, count) => sum + count),
  );
  const tallest = Math.max(...sums);
  return sums.map((sum) => (sum === 0 ? " " : BARS[Math.ceil((sum / tallest) * BARS.length) - 1])).join("");
}
