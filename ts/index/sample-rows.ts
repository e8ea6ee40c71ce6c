function mix(stratum: number, seed: number): number {
  let bits = Math.imul(stratum ^ seed, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}

/** One row from each of `cap` equal strata, ascending. A plain stride could land on the same weekday every time. */
export function sampleRows(rowCount: number, cap: number): Uint32Array {
  const rows = new Uint32Array(Math.min(rowCount, cap));
  const startOf = (stratum: number): number => Math.floor((stratum * rowCount) / rows.length);
  for (let stratum = 0; stratum < rows.length; stratum++) {
    const start = startOf(stratum);
    rows[stratum] = start + (mix(stratum, rowCount) % (startOf(stratum + 1) - start));
  }
  return rows;
}
