import type { Cell } from "../column/cell.js";
import type { OverlayChart } from "../detect/chart.js";
import { axisOf } from "../detect/column-charts.js";
import { labelOf } from "../detect/wording.js";
import type { ColumnIndex, NumberSummary } from "../index/column-index.js";
import { type Both, mapBoth } from "./both.js";
import { areComparable, type ColumnPair } from "./column-pair.js";
import { cumulativeOf } from "./cumulative.js";
import { labelsOf, topCounts } from "./labels.js";

const MOST_LABELS = 8;
const MOST_BINS = 24;

const overlay = ({ before, after }: Both<number[]>): Pick<OverlayChart, "type" | "names" | "shares"> => {
  const rounded = (shares: number[]): number[] => shares.map((share) => Number(share.toPrecision(4)));
  return { type: "overlay", names: ["before", "after"], shares: [rounded(before), rounded(after)] };
};

/** Both tables' values on one axis. */
export function overlayOf(pair: ColumnPair): OverlayChart | undefined {
  const { values } = pair;
  if (!areComparable(values)) return undefined;
  const { before, after } = mapBoth(values, ({ numbers }) => numbers);
  const isFew = values.before.distinct <= MOST_LABELS && values.after.distinct <= MOST_LABELS;
  if (before && after && !isFew) return binsOverlay(pair, { before, after });
  return pair.before.role === "identifier" ? undefined : labelsOverlay(values);
}

/** Text with too many values to list shows those that are among the commonest in both tables. */
function commonLabels(values: Both<ColumnIndex>): (Both<number> & { value: Cell })[] {
  const tops = mapBoth(values, topCounts);
  return Array.from(tops.before, ([value, before]) => ({ value, before, after: tops.after.get(value) ?? 0 })).filter(
    ({ after }) => after > 0,
  );
}

function labelsOverlay(values: Both<ColumnIndex>): OverlayChart | undefined {
  const all = labelsOf(values) ?? commonLabels(values);
  const larger = ({ before, after }: Both<number>): number =>
    Math.max(before / values.before.present, after / values.after.present);
  const shown = all.toSorted((a, b) => larger(b) - larger(a)).slice(0, MOST_LABELS);
  if (shown.length === 0) return undefined;
  if (values.before.numbers) shown.sort((a, b) => all.indexOf(a) - all.indexOf(b));
  const shares = mapBoth(values, ({ present }, side) => shown.map((label) => label[side] / present));
  return { ...overlay(shares), labels: shown.map(({ value }) => labelOf(value)) };
}

/** The least of 1, 2 and 5 times a power of ten that is at least `least`. */
function roundWidth(least: number): number {
  const [digits, power] = least.toExponential().split("e");
  return Number(`${[1, 2, 5, 10].find((round) => round >= Number(digits))}e${power}`);
}

function binsOverlay({ values, after: { name } }: ColumnPair, numbers: Both<NumberSummary>): OverlayChart | undefined {
  // Each histogram spans its column's body, without the far values.
  const ends = [numbers.before, numbers.after].flatMap(({ histogram: { edges }, min, max }) => [
    Math.max(min, edges[0]),
    Math.min(max, edges[edges.length - 1]),
  ]);
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  const leastWidth = numbers.before.decimals === 0 && numbers.after.decimals === 0 ? 1 : 0;
  const width = roundWidth(Math.max(leastWidth, high / MOST_BINS - low / MOST_BINS));
  const first = Math.floor(low / width);
  const length = Math.floor(high / width) - first + 2;
  // Values that differ only in their last digits leave no room for bins.
  if (!(length <= MOST_BINS + 2)) return undefined;
  const edges = Array.from({ length }, (_, place) => Number(((first + place) * width).toPrecision(15)));
  if (!edges.every((edge, place) => Number.isFinite(edge) && edge !== edges[place - 1])) return undefined;
  const shares = mapBoth(values, (index) => {
    const below = edges.map((edge) => cumulativeOf(index).below(edge));
    return below.slice(1).map((share, bin) => share - below[bin]);
  });
  return { ...overlay(shares), x: axisOf(name, values.after), edges };
}
