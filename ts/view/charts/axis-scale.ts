// d3-scale would add colours and number formats, 12 KB of the download, so its two sources of ticks are used directly.
import { ticks } from "d3-array";
import { utcTicks } from "d3-time";
import { isoDate, isoDatetime, MICROSECONDS_PER_DAY } from "../../column/iso-time.js";
import type { Axis } from "../../detect/chart.js";
import { labelOf, showNumber, showShare } from "../../detect/wording.js";

export interface AxisScale {
  label: string;
  place(value: number): number;
  ticks: { value: number; text: string }[];
}

type Interval = [number, number];

const MILLISECONDS_PER_DAY = 86_400_000;
const UNITS_PER_DAY = { date: 1, datetime: MICROSECONDS_PER_DAY };
const SUFFIXES = [
  [1e12, "T"],
  [1e9, "B"],
  [1e6, "M"],
  [1e3, "k"],
] as const;

/** Past this, the distance between two values could overflow. */
const FARTHEST = 1e300;

export const drawable = (value: number): number => Math.max(-FARTHEST, Math.min(FARTHEST, value));

/** Enough to tell any two ticks or edges apart, and too few to show the noise of a division. */
export const TICK_DIGITS = 14;

/** Years stay whole, and 25,000 becomes 25k. */
function shortNumber(value: number, largest: number): string {
  if (value === 0 || largest < 1e4 || largest >= 1e15) return showNumber(value, TICK_DIGITS).replace(",", "");
  const [size, suffix] = SUFFIXES.find(([size]) => largest >= size) as (typeof SUFFIXES)[number];
  return Number((value / size).toPrecision(TICK_DIGITS)) + suffix;
}

/** One value of an axis, in words. */
export function showOnAxis(scale: Axis["scale"], value: number, digits = 4): string {
  if (scale === "share") return showShare(value);
  if (scale === "number") return showNumber(value, digits);
  const days = value / UNITS_PER_DAY[scale];
  if (scale === "date" || Number.isInteger(days)) return isoDate(days);
  return labelOf(isoDatetime(BigInt(Math.round(value / 1e6)) * 1_000_000_000n, false));
}

function timeTicks(unitsPerDay: number, domain: Interval, count: number): AxisScale["ticks"] {
  const unitMilliseconds = MILLISECONDS_PER_DAY / unitsPerDay;
  const [start, end] = domain.map((value) => new Date(value * unitMilliseconds));
  const dates = utcTicks(start, end, count);
  const stamps = dates.map((date) => date.toISOString().slice(0, 19));
  // Whatever ends every tick alike, such as January the first, is left off.
  const ending = ["-01-01T00:00:00", "-01T00:00:00", "T00:00:00", ":00"].find((end) =>
    stamps.every((stamp) => stamp.endsWith(end)),
  );
  return stamps.map((stamp, position) => ({
    value: +dates[position] / unitMilliseconds,
    text: stamp.slice(0, stamp.length - (ending?.length ?? 0)).replace(/^.{5}(.*)T/, "$1 "),
  }));
}

/** A scale that covers the values, with round ticks. */
export function axisScale({ label, scale }: Axis, values: number[], range: Interval, tickCount: number): AxisScale {
  const domain: Interval = [drawable(Math.min(...values)), drawable(Math.max(...values))];
  const [low, high] = domain;
  const shareOf = (value: number): number => (high > low ? (drawable(value) - low) / (high - low) : 0.5);
  const place = (value: number): number => range[0] + shareOf(value) * (range[1] - range[0]);
  if (scale === "date" || scale === "datetime") {
    return { label, place, ticks: timeTicks(UNITS_PER_DAY[scale], domain, tickCount) };
  }
  const largest = Math.max(-low, high);
  const show = (value: number): string => (scale === "share" ? showShare(value) : shortNumber(value, largest));
  return { label, place, ticks: ticks(low, high, tickCount).map((value) => ({ value, text: show(value) })) };
}
