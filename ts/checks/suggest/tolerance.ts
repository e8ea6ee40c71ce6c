/** To two digits, and never towards zero. */
export function roundedUp(value: number): number {
  const near = Number(value.toPrecision(2));
  if (Math.abs(near) >= Math.abs(value)) return near;
  const unit = Number(`1e${Number(value.toExponential().split("e")[1]) - 1}`);
  return Number((near + Math.sign(value) * unit).toPrecision(2));
}

/** A rule that already fails in some rows may fail in twice as many, and in three standard errors more. */
export function toleranceFor(failures: number, rows: number): { tolerance?: number } {
  if (failures === 0) return {};
  return { tolerance: Math.min(1, roundedUp((2 * failures + 3 * Math.sqrt(failures)) / rows)) };
}
