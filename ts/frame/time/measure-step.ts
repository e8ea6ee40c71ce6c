import type { ColumnIndex } from "../../index/column-index.js";
import { sampleRows } from "../../index/sample-rows.js";
import { isTime, type Step, type TimeUnit, UNIT_SECONDS, widthOf } from "./step.js";

/** The distances that are looked at, however many there are. */
const MOST_DISTANCES = 512;
/** A distance this near a whole number of steps is on the grid. February is 10% shorter than March. */
const ON_GRID = 0.12;
/** Of the distances between random times, fewer than a tenth are near their median. */
const LEAST_SINGLE_STEPS = 0.5;
const LEAST_WHOLE_STEPS = 0.85;
/** How far the mean distance between a few month starts or ends can be from whole mean months. */
const MONTH_SLACK_DAYS = 2.5;
/** No four calendar months, quarters or years in a row are equally long. */
const EQUAL_MONTHS = 4;

/** Some of the distances between neighbours, ascending. */
function distancesIn(stamps: Float64Array): Float64Array {
  const positions = sampleRows(Math.max(0, stamps.length - 1), MOST_DISTANCES);
  const distances = new Float64Array(positions.length);
  for (let at = 0; at < positions.length; at++) distances[at] = stamps[positions[at] + 1] - stamps[positions[at]];
  return distances.sort();
}

const isWholeSteps = (steps: number): boolean => Math.abs(steps - Math.max(1, Math.round(steps))) <= ON_GRID;

/** The step of ascending, distinct times or numbers, if they keep to one. */
export function measureStep(stamps: Float64Array, index: ColumnIndex): Step | undefined {
  const distances = distancesIn(stamps);
  const median = distances[(distances.length - 1) >> 1];
  // The distances of about one step, their sum, and those of them that are exactly the median.
  let single = 0;
  let sum = 0;
  let exact = 0;
  for (let at = 0; at < distances.length; at++) {
    if (!(Math.abs(distances[at] / median - 1) <= ON_GRID)) continue;
    single++;
    sum += distances[at];
    if (distances[at] === median) exact++;
  }
  if (single < Math.max(single === distances.length ? 2 : 3, LEAST_SINGLE_STEPS * distances.length)) return;
  const mean = sum / single;
  let whole = 0;
  for (let at = 0; at < distances.length; at++) if (isWholeSteps(distances[at] / mean)) whole++;
  if (whole < LEAST_WHOLE_STEPS * distances.length) return;
  if (!isTime(index)) return { unit: "number", size: Number(median.toPrecision(9)) };
  const unitWidth = (unit: TimeUnit): number => widthOf({ unit, size: 1 }, index);
  const months = Math.round(mean / unitWidth("month"));
  const isNearMonths =
    months > 0 && Math.abs(mean - months * unitWidth("month")) <= MONTH_SLACK_DAYS * unitWidth("day");
  if (isNearMonths && (exact < single || exact < EQUAL_MONTHS)) {
    return months % 12 === 0 ? { unit: "year", size: months / 12 } : { unit: "month", size: months };
  }
  return exact > single / 2 ? fixedStep(median, 0, unitWidth) : fixedStep(mean, ON_GRID / 2, unitWidth);
}

/** In the longest unit of which the distance is a whole number, give or take a share of that unit. */
function fixedStep(distance: number, slack: number, unitWidth: (unit: TimeUnit) => number): Step {
  for (const unit of (Object.keys(UNIT_SECONDS) as TimeUnit[]).slice(2)) {
    const size = Math.round(distance / unitWidth(unit));
    if (size > 0 && Math.abs(distance / unitWidth(unit) - size) <= slack) return { unit, size };
  }
  return { unit: "millisecond", size: Number((distance / unitWidth("millisecond")).toPrecision(4)) };
}
