import { type Cell, cellAt, cellOfNumber, cellOfStored, storedAt } from "../column/cell.js";
import { columnType, type NumberCol, type TypedCol } from "../column/typed-col.js";
import { clip } from "../detect/wording.js";
import type { FrameColumn, IndexedColumn } from "../frame/frame.js";
import type { ColumnIndex, NumberSummary } from "../index/column-index.js";
import type { ColumnCard } from "./report.js";

const MOST_TOP = 10;
const MOST_LETTERS = 1000;
const SECONDS_PER_UNIT: Partial<Record<TypedCol["kind"], [times: number, over: number]>> = {
  Date: [86_400, 1],
  Datetime: [1, 1e6],
};

type CardColumn = IndexedColumn & Pick<FrameColumn, "role"> & Partial<Pick<FrameColumn, "usable" | "strays">>;

export function clippedCell(column: TypedCol, row: number, letters: number): Cell {
  const cell = cellAt(column, row);
  return typeof cell === "string" && cell.length > letters ? clip(cell, letters) : cell;
}

/** Describes the data as it is. With `redact`, it leaves out every statistic that is or bounds a cell. */
export function columnCard({ name, type, role, raw, usable, strays }: CardColumn, redact = false): ColumnCard {
  const { column, missing, distinct, sorted, top, text } = raw;
  const card: ColumnCard = { name, type, role, missing, distinct, sorted, top: [] };
  if (column.kind === "Other") card.typeName = column.typeName;
  if (raw.nan > 0) card.nan = raw.nan;
  if (column.kind === "F64") card.infinite = raw.infinite;

  const measured = strays && usable ? usable : raw;
  if (measured !== raw) Object.assign(card, { parsedAs: columnType(measured.column), strays: strays?.count });
  if (strays?.unit) card.hasUnit = true;
  if (measured.numbers) {
    if (!redact) Object.assign(card, numberValues(measured, measured.numbers));
    Object.assign(card, numberShape(measured.column, measured.numbers));
  } else if (text && !redact) {
    [card.min, card.max] = [text.minRow, text.maxRow].map((row) => clippedCell(column, row, MOST_LETTERS));
  }
  if (text) {
    const patterns = redact ? [] : text.patterns.map(({ pattern, count }) => ({ pattern, count }));
    card.text = { minLength: text.minLength, maxLength: text.maxLength, meanLength: text.meanLength, patterns };
  }
  for (let place = 0; !redact && place < Math.min(MOST_TOP, top.counts.length); place++) {
    card.top.push({ value: clippedCell(column, top.firstRows[place], MOST_LETTERS), count: top.counts[place] });
  }
  if (raw.present > 0) card.concentration = raw.concentration;
  if (missing > 0) card.missingBands = missingShares(raw);
  return card;
}

function numberValues(index: ColumnIndex, numbers: NumberSummary): Partial<ColumnCard> {
  const column = index.column as NumberCol;
  const { lowest, highest } = numbers;
  const [minRow, maxRow] = index.exactEnds ?? [lowest.firstRows[0], highest.firstRows[highest.firstRows.length - 1]];
  const [min, max] = [cellAt(column, minRow), cellAt(column, maxRow)];
  if (column.kind === "Bool") return { min, max, mean: numbers.mean };

  const percentile = (percent: number): Cell => {
    const offset = numbers.percentileOffsets?.[percent];
    if (offset !== undefined && column.kind === "I64") return cellOfStored(column, storedAt(column, minRow) + offset);
    return min === max ? min : cellOfNumber(column, numbers.percentiles[percent]);
  };
  const [p1, p5, p25, p50, p75, p95, p99] = [1, 5, 25, 50, 75, 95, 99].map(percentile);
  const mean = min === max ? min : cellOfNumber(column, numbers.mean);
  return { min, max, mean, quantiles: { p1, p5, p25, p50, p75, p95, p99 }, histogram: numbers.histogram };
}

function numberShape(
  { kind }: TypedCol,
  { sd, skew, zeros, negatives, min, max, step }: NumberSummary,
): Partial<ColumnCard> {
  if (kind === "Bool") return {};
  const [times, over] = SECONDS_PER_UNIT[kind] ?? [1, 1];
  const shape: Partial<ColumnCard> = {};
  if (Number.isFinite(sd)) shape.sd = sd / over;
  if (Number.isFinite(skew)) shape.skew = skew + 0;
  if (!SECONDS_PER_UNIT[kind]) return { ...shape, zeros, negatives };
  const stepSeconds = step && { stepSeconds: (step.size * times) / over };
  return { ...shape, time: { spanSeconds: ((max - min) * times) / over, ...stepSeconds } };
}

function missingShares({ missingBands, present, missing }: ColumnIndex): number[] {
  const startOf = (band: number): number => Math.floor((band * (present + missing)) / missingBands.length);
  // Rounded up, so that a band with any missing row shows.
  return Array.from(
    missingBands,
    (count, band) => Math.ceil((1000 * count) / (startOf(band + 1) - startOf(band))) / 1000,
  );
}
