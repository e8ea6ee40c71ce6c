const MULTIPLIERS = [0x85ebca6b, 0xc2b2ae35, 0x27d4eb2f, 0x9e3779b1];

const stir = (lane: number, multiplier: number): number => Math.imul(lane ^ (lane >>> 15), multiplier);

/**
 * 128 bits that tell texts apart, in hex. It guards against accidents only. WebCrypto's digests are absent from pages
 * served over plain HTTP.
 */
export function digest(text: string): string {
  const [first, second, third, fourth] = MULTIPLIERS;
  // The padding lets the last word be whole.
  const bytes = new TextEncoder().encode(`${text}\0\0\0`);
  const words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length >> 2);
  let [a, b, c, d] = [text.length, 1, 2, 3];
  for (let position = 0; position < words.length; position++) {
    const word = words[position];
    a = stir(a ^ word, first);
    b = stir(b + word, second);
    c = stir(c ^ a, third);
    d = stir(d + b, fourth);
  }
  return [a, b, c, d].map((lane) => (stir(lane, first) >>> 0).toString(16).padStart(8, "0")).join("");
}
