import { cardText, missingText } from "../report/card-text.js";
import type { ColumnCard } from "../report/report.js";
import type { Both } from "./both.js";
import type { ComparedColumn, Comparison } from "./comparison.js";

export interface ColumnText extends Both<string> {
  name: string;
  type: string;
  missing: string;
}

/** One line of the table of columns. What differs reads "old → new". */
export function columnText(column: ComparedColumn, comparison: Comparison): ColumnText {
  const texts = (show: (card: ColumnCard, rowCount: number) => string): (string | undefined)[] =>
    (["before", "after"] as const).map((side) => column[side] && show(column[side], comparison[side].rowCount));
  const change: (show: Parameters<typeof texts>[0]) => string = (show) =>
    [...new Set(texts(show).filter((text) => text !== undefined))].join(" → ");
  const [before = "(added)", after = "(dropped)"] = texts(cardText);
  const missing = change((card, rowCount) => missingText(card, rowCount) || "0%");
  return {
    name: change(({ name }) => name),
    type: change(({ type }) => type),
    missing: missing === "0%" ? "" : missing,
    before,
    after,
  };
}
