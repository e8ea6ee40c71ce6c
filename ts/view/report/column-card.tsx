import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { countOf, showCount, showShare } from "../../detect/wording.js";
import type { ColumnCard } from "../../report/report.js";
import { ColumnShape } from "./column-shape.js";

interface CardProps {
  card: ColumnCard;
  rowCount: number;
  findings: number;
  isSelected: boolean;
  /** Without it the card is no button. */
  onSelect?(name?: string): void;
}

export function Card({ card, rowCount, findings, isSelected, onSelect }: CardProps): JSX.Element {
  // The list is drawn again at each step of the progress bar, and at each key in the search box.
  const content = useMemo(
    () => (
      <>
        <span class="card-title">
          <bdi title={card.name}>{card.name}</bdi>
          <span class="type">{card.typeName ?? card.type}</span>
        </span>
        <ColumnShape card={card} rowCount={rowCount} />
        <span class="facts">
          <span>{`${showCount(card.distinct)} distinct`}</span>
          {card.missing > 0 && <span class="lacking">{`${showShare(card.missing / rowCount)} missing`}</span>}
          {findings > 0 && <span>{countOf(findings, "finding")}</span>}
        </span>
      </>
    ),
    [card, rowCount, findings],
  );
  if (!onSelect) return <div class="card">{content}</div>;
  const toggle = (): void => onSelect(isSelected ? undefined : card.name);
  return (
    <button type="button" class="card" aria-pressed={isSelected} onClick={toggle}>
      {content}
    </button>
  );
}
