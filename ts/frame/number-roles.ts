// Whether numbers count rows, name things, label groups or measure. Distances are taken in the column's own step, so
// that a change of unit changes no role.
import type { ColumnIndex, NumberSummary } from "../index/column-index.js";
import type { Role } from "./frame.js";

/** A measure has at least one tie for every two neighbours a step apart, so 20 with no tie is a chance of 0.03%. */
const FEWEST_UNTIED_NEIGHBOURS = 20;
/** An identifier may have re-entered rows, up to a tenth of the ties that a measure would have. */
const NEIGHBOURS_PER_TIE = 20;
const LEAST_UNIQUE_SHARE = 0.9;
/** A running total is unique and sorted too, but seldom moves by its smallest step. */
const LEAST_SERIAL_SHARE = 0.5;
/** Account and phone numbers are this wide; amounts of one width this large are rare. */
const WIDE_CODE_DIGITS = 9;
const MOST_SCALE_POINTS = 12;
/** Labels are numbered with few numbers left out. */
const MOST_POINTS_PER_VALUE = 1.5;
const ROWS_PER_LABEL = 3;
/** Counts in no order cross their median at every other step. */
const MOST_CROSSINGS_OF_A_HUMP = 0.3;
/** Among ids drawn at random from a run, the widest of a few dozen gaps is this many times the mean one. */
const LEAST_WIDEST_GAP = 3;

const isPowerOfTen = (step: number): boolean => /^10*$/.test(String(step));

/** How many points of the column's own grid lie between its ends. */
const gridPoints = ({ min, max, step }: NumberSummary): number => (step ? Math.round((max - min) / step.size) + 1 : 1);

const countsFromStart = ({ min, step }: NumberSummary): boolean => min === 0 || min === step?.size;

function isWideCode({ distinct, present }: ColumnIndex, { min, max, lowest }: NumberSummary): boolean {
  const digits = String(min).length;
  const isRounded = lowest.values.every((value) => value % 10 === 0 && Number.isSafeInteger(value));
  const isWide = min > 0 && digits >= WIDE_CODE_DIGITS && String(max).length === digits && !isRounded;
  return isWide && distinct === present && present >= FEWEST_UNTIED_NEIGHBOURS;
}

function hasGapsOfASample(values: Float64Array, step: number): boolean {
  const gaps = values.subarray(1).map((value, at) => value - values[at]);
  const mean = (values[gaps.length] - values[0]) / gaps.length;
  return Math.min(...gaps) === step && Math.max(...gaps) >= LEAST_WIDEST_GAP * mean;
}

function uniqueRole(index: ColumnIndex, numbers: NumberSummary, rowCount: number): Role | undefined {
  const { distinct, present, sorted } = index;
  const { step, decimals } = numbers;
  if (decimals !== 0 || distinct < present * LEAST_UNIQUE_SHARE || present <= rowCount / 2) return undefined;
  if (isWideCode(index, numbers)) return "identifier";
  if (!step) return undefined;
  const ties = present - distinct;
  const isUnbroken = ties === 0 && step.count === distinct - 1;
  // 5, 10, 15 and so on are the settings of an experiment, or computed.
  if (isUnbroken && !isPowerOfTen(step.size)) return undefined;
  const isPlainRun = isUnbroken && step.size === 1 && distinct > 2 && (sorted !== null || numbers.min === 1);
  if (!isPlainRun && step.count < FEWEST_UNTIED_NEIGHBOURS + ties * NEIGHBOURS_PER_TIE) return undefined;
  if (isUnbroken && sorted && present === rowCount && countsFromStart(numbers)) return "row-number";
  const isSerial = step.count >= distinct * LEAST_SERIAL_SHARE || hasGapsOfASample(numbers.lowest.values, step.size);
  return sorted && !isSerial ? undefined : "identifier";
}

/** Whether common values lie beside common ones, as years of schooling do for all their peaks at 12 and 16. */
function hasHump(counts: Uint32Array): boolean {
  const middle = counts.toSorted()[counts.length >> 1];
  const crossings = counts.filter((count, at) => at > 0 && count >= middle !== counts[at - 1] >= middle).length;
  return crossings <= counts.length * MOST_CROSSINGS_OF_A_HUMP;
}

/**
 * A measure's counts rise and fall smoothly. Those of numbered groups are all alike, or jump from one to the next.
 * `first` is the first count's number: 0 or 1.
 */
function hasCountsOfLabels(counts: Uint32Array, present: number, first: number): boolean {
  const mean = present / counts.length;
  const variance = counts.reduce((sum, count) => sum + (count - mean) * (count - mean), 0) / counts.length;
  // By chance the variance is at least the mean, and many counts pin it down well.
  if (variance < mean * (counts.length < 100 ? 0.1 : 0.5)) return true;
  if (hasHump(counts)) return false;
  let [tried, jumps] = [0, 0];
  for (let at = 1; at < counts.length - 1; at++) {
    // Rounding makes a measure jump too, at and beside the multiples of 5.
    if ((at + first) % 5 !== 2 && (at + first) % 5 !== 3) continue;
    const between = (counts[at - 1] + counts[at + 1]) / 2;
    const jump = Math.abs(counts[at] - between);
    tried++;
    if (jump > between / 3 && jump > 2 * Math.sqrt(counts[at] + between / 2)) jumps++;
  }
  // One count in 20 jumps that far by chance.
  return jumps > tried / 20 + Math.sqrt(tried) * 0.7;
}

function isLabel({ distinct, present, levels, sorted }: ColumnIndex, numbers: NumberSummary): boolean {
  const isRepeated = present >= distinct * ROWS_PER_LABEL;
  if (distinct <= 2) return isRepeated;
  const points = gridPoints(numbers);
  if (numbers.decimals !== 0 || points > distinct * MOST_POINTS_PER_VALUE) return false;
  if (distinct <= MOST_SCALE_POINTS) return isRepeated;
  if (!countsFromStart(numbers) || present < 2 * distinct) return false;
  if (sorted) return isRepeated;
  return points === distinct && !!levels && hasCountsOfLabels(levels.counts, present, Math.sign(numbers.min));
}

export function numberRole(index: ColumnIndex, numbers: NumberSummary, rowCount: number): Role {
  const { distinct, present } = index;
  const { min, max } = numbers;
  if (distinct === 2 && min === 0 && (max === 1 || present >= 2 * ROWS_PER_LABEL)) return "flag";
  return uniqueRole(index, numbers, rowCount) ?? (isLabel(index, numbers) ? "dimension" : "measure");
}
