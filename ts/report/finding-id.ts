/** An id that follows from what a finding states, and not from its rank or wording. */
export function findingId(kind: string, columns: readonly string[], subject = ""): string {
  const text = JSON.stringify([columns, subject]);
  // Two FNV-1a lanes with different multipliers.
  let [high, low] = [0x811c9dc5, 0x811c9dc5];
  for (let place = 0; place < text.length; place++) {
    high = Math.imul(high ^ text.charCodeAt(place), 0x01000193);
    low = Math.imul(low ^ (low >>> 15) ^ text.charCodeAt(place), 0x5bd1e995);
  }
  const hex = (bits: number): string => (bits >>> 8).toString(16).padStart(6, "0");
  return `${kind}-${hex(high)}${hex(low)}`;
}
