import type { JSX } from "preact";
import type { Cell } from "../../column/cell.js";
import { clip, labelOf, showCount, showNumber, showShare } from "../../detect/wording.js";
import type { ColumnCard } from "../../report/report.js";
import { type FlatBar, FlatBars } from "../charts/bars.js";

/** With this few values, naming each says more than a histogram. */
const MOST_NAMED_VALUES = 3;
const HEIGHT = 32;
const END_DIGITS = 4;

/** A value in full, or to a few digits. A year or an id is no amount, and takes no thousands separator. */
export function showValue({ role }: ColumnCard, cell: Cell, digits?: number): string {
  if (typeof cell !== "number") return labelOf(cell);
  if (role !== "measure" && Number.isInteger(cell)) return String(cell);
  return digits ? showNumber(cell, digits) : showCount(cell);
}

/** The least and the greatest value, as briefly as tells them apart. */
function endsOf(card: ColumnCard): string[] {
  const { min = null, max = null } = card;
  const [brief, full] = [END_DIGITS, undefined].map((digits) => [min, max].map((end) => showValue(card, end, digits)));
  // Two whole datetimes would not fit, so the clock is left off.
  const [low, high] = brief.map((end) => end.split(" ")[0]);
  return low === high ? full : [low, high];
}

export const topBars = ({ top, missing }: ColumnCard, rowCount: number): FlatBar[] =>
  top.map(({ value, count }) => ({
    label: labelOf(value),
    value: count,
    text: showShare(count / (rowCount - missing)),
  }));

/** One path for all the bins, as hundreds of these may be on the page. */
function Sparkbars({ counts }: { counts: number[] }): JSX.Element {
  const largest = Math.max(...counts);
  const bars = counts.map((count, bin) =>
    count > 0 ? `M${bin + 0.06} ${HEIGHT}v${-Math.max(1, (HEIGHT * count) / largest)}h.88V${HEIGHT}z` : "",
  );
  return (
    <svg class="sparkbars" viewBox={`0 0 ${counts.length} ${HEIGHT}`} preserveAspectRatio="none" aria-hidden="true">
      <path class="bar" d={bars.join("")} />
    </svg>
  );
}

/** The small picture on a column's card. */
export function ColumnShape({ card, rowCount }: { card: ColumnCard; rowCount: number }): JSX.Element {
  const { histogram, distinct, top } = card;
  if (histogram && distinct > MOST_NAMED_VALUES) {
    const { below, counts, above } = histogram;
    return (
      <span>
        <Sparkbars counts={[...(below ? [below, 0] : []), ...counts, ...(above ? [0, above] : [])]} />
        <span class="range">
          {endsOf(card).map((end) => (
            <span>{end}</span>
          ))}
        </span>
      </span>
    );
  }
  if (top[0]?.count === 1 && distinct > MOST_NAMED_VALUES) {
    return <span class="samples">{top.map(({ value }) => clip(String(value))).join(",  ")}</span>;
  }
  return <FlatBars bars={topBars(card, rowCount).slice(0, MOST_NAMED_VALUES)} full={rowCount - card.missing} />;
}
