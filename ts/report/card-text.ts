import type { Cell } from "../column/cell.js";
import { labelOf, showCount, showShare, showStatistic } from "../detect/wording.js";
import type { ColumnCard } from "./report.js";

const MOST_LABELS = 3;

/** A card's values in a few words: the range of numbers, or the commonest labels. */
export function cardText(card: ColumnCard, rowCount: number): string {
  const { min, max, quantiles, top, distinct, text } = card;
  const present = rowCount - card.missing;
  if (present === 0) return rowCount > 0 ? "all missing" : "";
  if (card.type === "other") return card.typeName ?? "";
  if (distinct === 1 && top.length > 0) return `always ${labelOf(top[0].value)}`;
  if (quantiles && min !== undefined && max !== undefined) {
    // A year or an id reads better without separators.
    const isLabel = card.role !== "measure" && card.type === "integer";
    const show = (cell: Cell): string => (isLabel ? labelOf(cell) : showStatistic(cell, 4));
    return `${show(min)} to ${show(max)}${card.role === "measure" ? `, median ${show(quantiles.p50)}` : ""}`;
  }
  if (top.length === 0) return text ? `${showCount(text.minLength)} to ${showCount(text.maxLength)} letters` : "";
  const label = ({ value, count }: ColumnCard["top"][number]): string =>
    (labelOf(value).trim() || '""') + (distinct === present ? "" : ` ${showShare(count / present)}`);
  return top.slice(0, MOST_LABELS).map(label).join(", ") + (distinct > MOST_LABELS ? ", …" : "");
}

export const missingText = ({ missing }: ColumnCard, rowCount: number): string =>
  missing === 0 ? "" : showShare(missing / rowCount);
