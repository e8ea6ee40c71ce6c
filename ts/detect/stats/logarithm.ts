// `Math.log` and `Math.exp` differ between engines. These use only arithmetic, which IEEE 754 fixes to the last bit.

const float = new DataView(new ArrayBuffer(8));

const EXPONENT_BIAS = 1023;
const SMALLEST_NORMAL = 2.2250738585072014e-308;

/** ln 2 in two parts, so that the first times any exponent is exact. */
const LN2_HIGH = 0.6931471803691238;
const LN2_LOW = 1.9082149292705877e-10;

/** Enough terms of each series for a double, over the range that its argument is reduced to. */
const LOG_TERMS = 11;
const EXP_TERMS = 14;
const ODD_RECIPROCALS = new Float64Array(LOG_TERMS + 1).map((_, term) => 1 / (2 * term + 1));

function powerOfTwo(exponent: number): number {
  float.setUint32(0, (exponent + EXPONENT_BIAS) << 20);
  float.setUint32(4, 0);
  return float.getFloat64(0);
}

/** The natural logarithm. */
export function log(value: number): number {
  if (value === 0) return -Infinity;
  if (!(value > 0)) return Number.NaN;
  if (value === Infinity) return value;
  if (value < SMALLEST_NORMAL) return log(value * powerOfTwo(64)) - 64 * Math.LN2;
  float.setFloat64(0, value);
  let exponent = (float.getUint32(0) >>> 20) - EXPONENT_BIAS;
  let mantissa = value / powerOfTwo(exponent);
  if (mantissa > Math.SQRT2) {
    mantissa /= 2;
    exponent++;
  }
  // ln m = 2 artanh((m - 1) / (m + 1))
  const ratio = (mantissa - 1) / (mantissa + 1);
  let series = 0;
  for (let term = LOG_TERMS; term >= 0; term--) series = series * ratio * ratio + ODD_RECIPROCALS[term];
  return exponent * LN2_HIGH + (2 * ratio * series + exponent * LN2_LOW);
}

/** `log(1 + value)`, accurate for tiny values too. */
export function log1p(value: number): number {
  const sum = 1 + value;
  return sum === 1 || sum === Infinity ? value : log(sum) * (value / (sum - 1));
}

export function exp(power: number): number {
  if (power < -746) return 0;
  if (power > 710) return Infinity;
  const exponent = Math.round(power / Math.LN2);
  const rest = power - exponent * LN2_HIGH - exponent * LN2_LOW;
  let series = 1;
  for (let term = EXP_TERMS; term > 0; term--) series = 1 + (series * rest) / term;
  // In two steps, since the whole power of two may not be a normal double.
  const half = exponent >> 1;
  return series * powerOfTwo(half) * powerOfTwo(exponent - half);
}
