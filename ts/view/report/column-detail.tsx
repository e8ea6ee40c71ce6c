import type { JSX } from "preact";
import type { Cell } from "../../column/cell.js";
import { showCount, showNumber, showShare } from "../../detect/wording.js";
import type { ColumnCard, Report } from "../../report/report.js";
import { FlatBars } from "../charts/bars.js";
import { Picture } from "../charts/picture.js";
import { type Figure, Figures } from "../parts/figures.js";
import { showValue, topBars } from "./column-shape.js";
import { showStrength } from "./show-strength.js";

const MOST_PARTNERS = 5;
const BARS_BESIDE_HISTOGRAM = 8;
const DURATIONS = [
  [86_400, "d"],
  [3600, "h"],
  [60, "min"],
] as const;

function showDuration(seconds: number): string {
  const [size, unit] = DURATIONS.find(([size]) => seconds >= size) ?? [1, "s"];
  return `${showNumber(seconds / size)} ${unit}`;
}

const when = <Value,>(value: Value | undefined, show: (value: Value) => string): string | undefined =>
  value === undefined ? undefined : show(value);

/** Six, or more where the values differ only further on, as coordinates and clock readings do. */
function digitsOf({ mean, sd }: ColumnCard): number {
  const shared = typeof mean === "number" && sd ? Math.log10(Math.abs(mean) / sd) : 0;
  return Math.min(15, Math.max(6, Math.ceil(shared) + 2));
}

function figuresOf(card: ColumnCard, rowCount: number): Figure[] {
  const statistic = (cell?: Cell): string | undefined => when(cell, (value) => showValue(card, value, digitsOf(card)));
  const inFull = (cell?: Cell): string | undefined => when(cell, (value) => showValue(card, value));
  const rows = (count?: number): string | undefined =>
    count ? `${showCount(count)} (${showShare(count / rowCount)})` : undefined;
  const seconds = (sd: number): number => ((card.parsedAs ?? card.type) === "date" ? sd * 86_400 : sd);
  return [
    ["Distinct", showCount(card.distinct)],
    ["Missing", rows(card.missing) ?? "0"],
    ["NaN", rows(card.nan)],
    [`Not ${card.parsedAs}`, rows(card.strays)],
    ["Minimum", inFull(card.min)],
    ["5%", statistic(card.quantiles?.p5)],
    ["25%", statistic(card.quantiles?.p25)],
    ["Median", statistic(card.quantiles?.p50)],
    ["75%", statistic(card.quantiles?.p75)],
    ["95%", statistic(card.quantiles?.p95)],
    ["Maximum", inFull(card.max)],
    ["Mean", statistic(card.mean)],
    ["Std. dev.", when(card.sd, (sd) => (card.time ? showDuration(seconds(sd)) : showNumber(sd, 4)))],
    ["Skew", when(card.skew, showNumber)],
    ["Zeros", rows(card.zeros)],
    ["Negative", rows(card.negatives)],
    ["Infinite", rows(card.infinite)],
    ["Length", when(card.text, ({ minLength, maxLength }) => [...new Set([minLength, maxLength])].join(" to "))],
    ["Span", when(card.time?.spanSeconds, showDuration)],
    ["Step", when(card.time?.stepSeconds, showDuration)],
    ["Sorted", card.sorted ?? undefined],
  ];
}

interface ColumnDetailProps {
  report: Report;
  card: ColumnCard;
  onClose(): void;
}

export function ColumnDetail({ report, card, onClose }: ColumnDetailProps): JSX.Element {
  const { rowCount } = report.overview;
  const type = card.parsedAs ?? card.type;
  const x = { label: card.name, scale: type === "date" || type === "datetime" ? type : "number" } as const;
  const partners = report.associations?.partners.find(({ column }) => column === card.name)?.strongest ?? [];
  const lists = {
    "Commonest values": topBars(card, rowCount)
      .filter(({ value }) => value > 1 || !card.histogram)
      .slice(0, card.histogram && BARS_BESIDE_HISTOGRAM)
      .map((bar) => ({ ...bar, text: showCount(bar.value) })),
    Patterns: card.text?.patterns.map(({ pattern, count }) => ({
      label: pattern,
      value: count,
      text: showCount(count),
    })),
    "Moves with": partners
      .slice(0, MOST_PARTNERS)
      .map(({ column, value }) => ({ label: column, value: Math.abs(value), text: showStrength(value) })),
  };
  return (
    <div class="detail">
      <div class="heading">
        <h3>
          <bdi>{card.name}</bdi>
          <span class="type">
            {card.typeName ?? card.type} · {card.role.replace("-", " ")}
          </span>
        </h3>
        <button type="button" onClick={onClose}>
          All findings
        </button>
      </div>
      <Figures kind="statistics" figures={figuresOf(card, rowCount)} />
      <div class="pictures">
        {card.histogram && <Picture chart={{ type: "histogram", x, marks: [], ...card.histogram }} />}
        {Object.entries(lists).map(
          ([title, bars = []]) =>
            bars.length > 0 && (
              <div key={title} class="picture">
                <p class="axis-title">{title}</p>
                <FlatBars bars={bars} full={title === "Moves with" ? 1 : undefined} />
              </div>
            ),
        )}
      </div>
    </div>
  );
}
