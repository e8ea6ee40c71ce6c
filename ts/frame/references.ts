// Numbers that point to things, such as the customer of an order. They are handed out one after another, so they end
// with no tail. Random amounts may too, and so it takes a second sign.
import type { ColumnIndex } from "../index/column-index.js";
import type { UsableColumn } from "./time/time-axis.js";

const FEWEST_VALUES = 13;
/** The distance between the last values, as a multiple of the mean distance between all of them. */
const MOST_THINNING = 3;
/** With fewer values that occur twice, another column may agree with them by chance. */
const FEWEST_PAIRS = 12;
const MOST_EXCEPTIONS = 0.005;
const MOST_COLUMNS = 200;
/** Of the repeats, those that directly follow the same value. */
const LEAST_GROUPED_SHARE = 0.7;
/** Of the steps from one number to the next, those that raise another column's code, and those that lower it. */
const LEAST_TURNING_SHARE = 0.15;

export function endsAbruptly({ numbers, distinct }: ColumnIndex): boolean {
  if (numbers?.decimals !== 0 || distinct < FEWEST_VALUES) return false;
  const { min, max, lowest, highest } = numbers;
  const steps = Math.min(lowest.values.length - 1, distinct >> 2);
  const most = (MOST_THINNING * steps * (max - min)) / (distinct - 1);
  return max - highest.values[highest.values.length - 1 - steps] <= most && lowest.values[steps] - min <= most;
}

interface Repeats {
  /** For each code in the sample, ascending, its first place, or -1. */
  firsts: Int32Array;
  /** Each later place, and beside it its code's first. */
  laters: number[];
  theirFirsts: number[];
  /** The codes that occur more than once. */
  repeated: number;
  /** The later places that directly follow the same code. */
  grouped: number;
}

function repeatsIn({ sample: { codes, largestCode } }: ColumnIndex): Repeats {
  const firsts = new Int32Array(largestCode + 1).fill(-1);
  const isRepeated = new Uint8Array(largestCode + 1);
  const repeats: Repeats = { firsts, laters: [], theirFirsts: [], repeated: 0, grouped: 0 };
  for (let place = 0; place < codes.length; place++) {
    const code = codes[place];
    if (code === 0) continue;
    if (firsts[code] < 0) {
      firsts[code] = place;
      continue;
    }
    repeats.laters.push(place);
    repeats.theirFirsts.push(firsts[code]);
    repeats.repeated += 1 - isRepeated[code];
    isRepeated[code] = 1;
    if (code === codes[place - 1]) repeats.grouped++;
  }
  return repeats;
}

function agrees(codes: Uint16Array, { laters, theirFirsts }: Repeats): boolean {
  let spare = laters.length * MOST_EXCEPTIONS;
  for (let at = 0; at < laters.length && spare >= 0; at++) if (codes[laters[at]] !== codes[theirFirsts[at]]) spare--;
  return spare >= 0;
}

/** A measure fixes its own bands and multiples too, but those rise and fall with it. */
function jumpsAbout(codes: Uint16Array, { firsts }: Repeats): boolean {
  const places = firsts.filter((place) => place >= 0);
  let [rises, falls] = [0, 0];
  for (let at = 1; at < places.length; at++) {
    const step = codes[places[at]] - codes[places[at - 1]];
    if (step > 0) rises++;
    if (step < 0) falls++;
  }
  return Math.min(rises, falls) >= places.length * LEAST_TURNING_SHARE;
}

/** The columns that a reference might fix. A wide table would have too many pairs, and keeps to its text. */
export function fixableIn(columns: readonly UsableColumn[]): ColumnIndex[] {
  const indexes = columns.map(({ usable }) => usable);
  return indexes.filter(({ text, distinct }) => text || (distinct > 2 && columns.length <= MOST_COLUMNS));
}

/** The second sign: each number's rows stand together, or it fixes a column that has nothing to do with its size. */
export function isReference(index: ColumnIndex, fixable: readonly ColumnIndex[]): boolean {
  const { numbers, present, distinct } = index;
  if (!numbers || numbers.min < 0 || numbers.step?.size !== 1) return false;
  if (present - distinct < FEWEST_PAIRS || !endsAbruptly(index)) return false;
  const repeats = repeatsIn(index);
  if (repeats.repeated < FEWEST_PAIRS) return false;
  if (numbers.min === 1 && repeats.grouped >= repeats.laters.length * LEAST_GROUPED_SHARE) return true;
  return fixable.some(({ sample: { codes } }) => agrees(codes, repeats) && jumpsAbout(codes, repeats));
}
