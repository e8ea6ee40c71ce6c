/** An association to two decimals. Only a perfect one is shown as 1. */
export const showStrength = (value: number): string =>
  (Math.abs(value) < 1 ? Math.max(-0.99, Math.min(0.99, value)) : value).toFixed(2).replace("-0.00", "0.00");
