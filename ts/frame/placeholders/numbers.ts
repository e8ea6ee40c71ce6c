// A number is a placeholder when it both looks like one and stands apart from the rest. Looks are judged on its
// significant digits alone, so that -999 is still found after a change of unit.
import { lastAtMost } from "../../column/chunked.js";
import type { ColumnIndex, NumberSummary } from "../../index/column-index.js";
import { endsOf, type Level, levelAt, rowsIn } from "../ends.js";
import type { Placeholder } from "../frame.js";
import { significantDigits } from "../significant-digits.js";
import { impossibleZero } from "./impossible-zero.js";
import { leading, placeholderOf, suspectSpikes } from "./suspects.js";

const MOST_AT_AN_END = 16;
/** The ends of 16, 32 and 64-bit integers, and netCDF's fill value. */
const LIMITS = [32767, 32768, 65535, 2 ** 31 - 1, 2 ** 31, 2 ** 32 - 1, 2 ** 63, 2 ** 64, 9.969209968386869e36];
/** Surveys put "refused" and "not asked" beside 999, as 997, 998, 888 or 777. */
const CODE_DIGITS = /^(?:9+[5-9]|7{2,}|8{2,})$/;
/** With fewer other values, -1 is as likely to be a point on a scale. */
const FEWEST_BESIDE_MINUS_ONE = 6;

/** Fewer rows than this may be any value by chance. */
const SEVERAL = 3;
const MANY = 10;
/** Fewer distinct values than this say little of where a range ends. */
const FEWEST_IN_A_RANGE = 10;

const digitsOf = (value: number): string => significantDigits(value).digits;

/** How many nines a value looks like: 3 for -9.99. A machine's limit is as telling as any number of them. */
function ninesIn(value: number): number {
  if (LIMITS.includes(Math.abs(value))) return Infinity;
  const digits = digitsOf(value);
  return /^9+$/.test(digits) ? digits.length : 0;
}

/** Most values end here, which spares writing out their digits. */
function startsLikeCode(value: number): boolean {
  let size = Math.abs(value);
  while (size >= 9.5) size /= 10;
  while (size > 0 && size < 0.95) size *= 10;
  return size < 1.01 || size > 6.99;
}

function isCode(value: number): boolean {
  if (LIMITS.includes(Math.abs(value))) return true;
  if (!startsLikeCode(value)) return false;
  const digits = digitsOf(value);
  return (value < 0 && /^[1789]$/.test(digits)) || CODE_DIGITS.test(digits);
}

/** -1 is no tail's last value when it is far from 0, far commoner than its neighbours, or has no -2 beyond it. */
function breaksOff(code: Level, rest: readonly Level[]): boolean {
  const [next, second] = rest;
  if (rest.length < FEWEST_BESIDE_MINUS_ONE || code.count < SEVERAL) return false;
  const spacing = (rest[FEWEST_BESIDE_MINUS_ONE - 1].value - next.value) / (FEWEST_BESIDE_MINUS_ONE - 1);
  if (next.value - code.value >= 3 * spacing) return true;
  if (code.count < MANY) return false;
  if (code.count >= 3 * Math.max(next.count, second.count)) return true;
  const expectedBeyond = (code.count * code.count) / next.count;
  return next.count >= 2 * code.count && expectedBeyond >= MANY;
}

/** The values at one end that may be placeholders, and what lies inside them. */
interface Split {
  /** The innermost suspect, with those close to it: 997 with 998 and 999, but not -1 with -999. */
  codes: readonly Level[];
  rest: readonly Level[];
  nines: number;
  gap: number;
  /** Of the values that are not suspect. */
  span: number;
}

/** Among values that are never negative, the sign does much of the telling. */
function isNegativeCode({ codes, rest, nines, gap, span }: Split): boolean {
  const inner = codes[codes.length - 1];
  if (nines >= 2) return nines >= 3 || inner.count >= SEVERAL || gap >= span;
  if (nines === 1 && inner.count >= SEVERAL && span > 0 && gap >= 2 * span) return true;
  return (nines === 1 || digitsOf(inner.value) === "1") && breaksOff(inner, rest);
}

/** The fewer its nines and its rows, the farther out it must lie. */
function isDistantCode({ codes, rest, nines, gap, span }: Split): boolean {
  const rows = rowsIn(codes);
  if (nines < 2 || Math.abs(codes[0].value) <= Math.abs(rest[0].value)) return false;
  // Among a few prices, such as 25, 75 and 300, one of 999 is only the dearest. Beside a short scale it is far farther.
  const isAmongFew = codes[0].value > 0 && rest.length < FEWEST_IN_A_RANGE;
  if (isAmongFew) return span > 0 && gap >= span * (rest.length > SEVERAL ? 10 : 50);
  if (nines === 2) return span > 0 && gap >= span * (rows >= SEVERAL ? 0.5 : 5);
  const isSpike = rows >= SEVERAL && rows > Math.max(...rest.slice(0, 5).map(({ count }) => count));
  return (isSpike && codes[0].value < 0) || gap >= span * (rows >= SEVERAL ? 0.25 : 1);
}

/** Whether the first `length` values of an end are placeholders. `far` is the last real value at the other end. */
function standsApart(end: readonly Level[], length: number, far: number, index: ColumnIndex): boolean {
  const [inner, ...rest] = end.slice(length - 1);
  if (rest.length === 0) return false;
  const codes = end.slice(0, length).filter(({ value }) => Math.abs(value - inner.value) <= Math.abs(value) / 4);
  const nines = Math.max(...codes.map(({ value }) => ninesIn(value)));
  const split = { codes, rest, nines, gap: Math.abs(inner.value - rest[0].value), span: Math.abs(rest[0].value - far) };
  if (inner.value < 0 && rest[0].value >= 0) return isNegativeCode(split);
  return isDistantCode(split) && !looksLikePrices(index, codes);
}

/** 999.99 is only the dearest item where others cost 19.99 or 249. */
function looksLikePrices({ top }: ColumnIndex, codes: readonly Level[]): boolean {
  const others = top.values.filter((value) => value > 0 && codes.every((code) => code.value !== value));
  return codes[0].value > 0 && others.filter((value) => digitsOf(value).endsWith("9")).length > others.length / 2;
}

/** -999 inside the range of a column that reaches below it, far commoner than the values around it. */
function negativeSpikes(index: ColumnIndex): Level[] {
  const { top, levels } = index;
  const isSuspect = (value: number): boolean => value < 0 && ninesIn(value) >= 3;
  if (!levels) return suspectSpikes(index, isSuspect);
  if (top.counts[0] < MANY) return [];
  const common = Array.from(top.counts, (_, at) => levelAt(top, at)).filter(({ count }) => count >= MANY);
  return common.filter(({ value, count }) => {
    if (!isSuspect(value)) return false;
    const at = lastAtMost(levels.values, value);
    const around = [...levels.counts.subarray(Math.max(0, at - 3), at), ...levels.counts.subarray(at + 1, at + 4)];
    return around.length > 3 && count >= MANY * Math.max(...around);
  });
}

function codesAtEnds(index: ColumnIndex, numbers: NumberSummary): Level[] {
  if (!isCode(numbers.min) && !isCode(numbers.max)) return [];
  const ends = endsOf(numbers, MOST_AT_AN_END);
  const suspects = ends.map((end) => leading(end, isCode));
  return ends.flatMap((end, side) => {
    const other = ends[1 - side];
    const far = (other[suspects[1 - side]] ?? other[0]).value;
    let length = suspects[side];
    while (length > 0 && !standsApart(end, length, far, index)) length--;
    return end.slice(0, length);
  });
}

export function numberPlaceholders(index: ColumnIndex, numbers: NumberSummary): Placeholder[] {
  const found = codesAtEnds(index, numbers);
  const isNew = (level: Level): boolean => found.every(({ value }) => value !== level.value);
  if (numbers.min < 0) found.push(...negativeSpikes(index).filter(isNew));
  const zero = found.length === 0 && impossibleZero(index, numbers);
  return (zero ? [zero] : found).map((level) => placeholderOf(index, level));
}
