/**
 * A number's digits without the zeros at either end, and the power of ten of the last: "25" and -2 for 0.25. Rounding
 * drops the noise of a value that was rescaled, or stored in 32 bits.
 */
export function significantDigits(value: number): { digits: string; lastPlace: number } {
  const isSingle = Math.fround(value) === value && value % 1 !== 0;
  const [mantissa, exponent] = Math.abs(value)
    .toExponential(isSingle ? 6 : 12)
    .split("e");
  const digits = mantissa.replace(".", "").replace(/0+$/, "");
  return { digits, lastPlace: Number(exponent) - digits.length + 1 };
}
