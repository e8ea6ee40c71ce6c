import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { countOf } from "../../detect/wording.js";
import type { AnyFinding, ColumnCard } from "../../report/report.js";
import { Choice } from "../parts/choice.js";
import { usePages } from "../parts/use-pages.js";
import { Card } from "./column-card.js";

const CARDS_PER_PAGE = 40;

interface Entry {
  card: ColumnCard;
  findings: number;
}

const ORDERS: [string, (a: Entry, b: Entry) => number][] = [
  ["Table order", () => 0],
  ["By name", (a, b) => a.card.name.localeCompare(b.card.name, undefined, { numeric: true })],
  ["Most findings", (a, b) => b.findings - a.findings],
  ["Most missing", (a, b) => b.card.missing - a.card.missing],
  ["Most distinct", (a, b) => b.card.distinct - a.card.distinct],
];

const FILTERS: [string, (entry: Entry) => boolean][] = [
  ["All columns", () => true],
  ["With findings", ({ findings }) => findings > 0],
  ["With missing values", ({ card }) => card.missing > 0],
  ["Numbers", ({ card }) => ["integer", "float", "decimal"].includes(card.type)],
  ["Text", ({ card }) => card.type === "string"],
  ["Dates and times", ({ card }) => card.type.startsWith("date")],
  ["Booleans", ({ card }) => card.type === "boolean"],
];

function entriesOf(cards: ColumnCard[], findings: AnyFinding[] = []): Entry[] {
  const counts = new Map<string, number>();
  for (const name of findings.flatMap(({ columns }) => columns)) counts.set(name, (counts.get(name) ?? 0) + 1);
  return cards.map((card) => ({ card, findings: counts.get(card.name) ?? 0 }));
}

interface ColumnListProps {
  cards: ColumnCard[];
  rowCount: number;
  findings?: AnyFinding[];
  selected?: string;
  onSelect?(name?: string): void;
}

export function ColumnList({ cards, rowCount, findings, selected, onSelect }: ColumnListProps): JSX.Element {
  const [search, setSearch] = useState("");
  const [order, setOrder] = useState(() => ORDERS[0][1]);
  const [filter, setFilter] = useState(() => FILTERS[0][1]);
  const entries = useMemo(() => entriesOf(cards, findings), [cards, findings]);
  const matches = entries
    .filter((entry) => filter(entry) && entry.card.name.toLowerCase().includes(search.toLowerCase()))
    .sort(order);
  const [shown, more] = usePages(matches, CARDS_PER_PAGE, "column");
  return (
    <div class="columns">
      <div class="heading">
        <h3>Columns</h3>
        <input
          type="search"
          aria-label="Search the columns"
          placeholder={`Search ${countOf(cards.length, "column")}`}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      </div>
      <div class="filters">
        <Choice label="Show" isBare options={FILTERS} value={filter} onChoose={(next) => setFilter(() => next)} />
        <Choice label="Sort" isBare options={ORDERS} value={order} onChoose={(next) => setOrder(() => next)} />
      </div>
      <div class="cards">
        {matches.length === 0 && <p class="nothing">No column matches.</p>}
        {shown.map((entry) => (
          <Card
            key={entry.card.name}
            {...entry}
            rowCount={rowCount}
            isSelected={entry.card.name === selected}
            onSelect={onSelect}
          />
        ))}
        {more}
      </div>
    </div>
  );
}
