// An LZMA decoder. LZMA packs wasm a fifth smaller than gzip, which the published decoders, at 10 KB and more, would
// largely give back. It reads only what our own build wrote, so it checks nothing. Names follow the format's own text.

const HEADER_BYTES = 13;
const PROBABILITY_BITS = 11;
const ADAPTATION_SHIFT = 5;
const STATES = 12;
/** States below this follow a literal. */
const LITERAL_STATES = 7;
const LEAST_MATCH = 2;
/** From this slot on, a distance's middle bits are not modelled. */
const FIRST_DIRECT_SLOT = 14;
const ALIGN_BITS = 4;
const SLICE_BYTES = 64 * 1024;

/** For each context, the chance that the next bit is 0. */
const model = (contexts: number): Uint16Array => new Uint16Array(contexts).fill(1 << (PROBABILITY_BITS - 1));

class RangeDecoder {
  readonly #packed: Uint8Array;
  #next = HEADER_BYTES + 5;
  #range = 2 ** 32 - 1;
  #code: number;

  constructor(packed: Uint8Array, view: DataView) {
    this.#packed = packed;
    this.#code = view.getUint32(HEADER_BYTES + 1);
  }

  bit(chances: Uint16Array, context: number): number {
    const chance = chances[context];
    const bit = this.#split((this.#range >>> PROBABILITY_BITS) * chance);
    chances[context] += bit ? -(chance >> ADAPTATION_SHIFT) : ((1 << PROBABILITY_BITS) - chance) >> ADAPTATION_SHIFT;
    return bit;
  }

  /** A number whose bits, highest first, are each modelled on those before. */
  tree(chances: Uint16Array, base: number, bits: number): number {
    let node = 1;
    while (node < 1 << bits) node = 2 * node + this.bit(chances, base + node);
    return node - (1 << bits);
  }

  reversedTree(chances: Uint16Array, base: number, bits: number): number {
    const forward = this.tree(chances, base, bits);
    let value = 0;
    for (let place = 0; place < bits; place++) value = 2 * value + ((forward >> place) & 1);
    return value;
  }

  direct(bits: number): number {
    let value = 0;
    for (let place = 0; place < bits; place++) {
      this.#range = 2 * (this.#range >>> 1);
      value = 2 * value + this.#split(this.#range / 2);
    }
    return value;
  }

  #split(bound: number): number {
    const isOne = this.#code >= bound;
    if (isOne) this.#code -= bound;
    this.#range = isOne ? this.#range - bound : bound;
    if (this.#range < 2 ** 24) {
      this.#range *= 256;
      this.#code = this.#code * 256 + this.#packed[this.#next++];
    }
    return isOne ? 1 : 0;
  }
}

/** Reads lengths less `LEAST_MATCH`: short, medium or long. */
function lengthReader(decoder: RangeDecoder): (positionState: number) => number {
  const [choice, low, middle, high] = [2, 128, 128, 256].map(model);
  return (positionState) => {
    if (!decoder.bit(choice, 0)) return decoder.tree(low, 8 * positionState, 3);
    return decoder.bit(choice, 1) ? 16 + decoder.tree(high, 0, 8) : 8 + decoder.tree(middle, 8 * positionState, 3);
  };
}

function distanceReader(decoder: RangeDecoder): (length: number) => number {
  const [slots, near, aligned] = [256, 128, 1 << ALIGN_BITS].map(model);
  return (length) => {
    const slot = decoder.tree(slots, 64 * Math.min(length, 3), 6);
    if (slot < 4) return slot;
    const bits = (slot >> 1) - 1;
    const base = (2 | (slot & 1)) << bits;
    if (slot < FIRST_DIRECT_SLOT) return base + decoder.reversedTree(near, base - slot, bits);
    return base + (decoder.direct(bits - ALIGN_BITS) << ALIGN_BITS) + decoder.reversedTree(aligned, 0, ALIGN_BITS);
  };
}

/** After a match, a literal is modelled on the byte that would have gone on with it, for as long as the two agree. */
function literal(decoder: RangeDecoder, chances: Uint16Array, base: number, expected?: number): number {
  let node = 1;
  for (let agrees = expected !== undefined, place = 7; place >= 0; place--) {
    const expectedBit = ((expected ?? 0) >> place) & 1;
    const bit = decoder.bit(chances, base + node + (agrees ? 256 << expectedBit : 0));
    agrees &&= bit === expectedBit;
    node = 2 * node + bit;
  }
  return node & 255;
}

/** Unpacks a `.lzma` stream with the usual settings (lc 3, lp 0, pb 2), awaiting `pause` between slices. */
export async function unpackLzma(packed: Uint8Array, pause: () => unknown): Promise<Uint8Array<ArrayBuffer>> {
  const view = new DataView(packed.buffer, packed.byteOffset);
  const bytes = new Uint8Array(view.getUint32(5, true));
  const decoder = new RangeDecoder(packed, view);
  const [isMatch, isRepeat, isNotLast, isLong, isNotSecond, isNotThird] = Array(6)
    .fill(4 * STATES)
    .map(model);
  const literals = model(8 * 768);
  const [matchLength, repeatLength] = [lengthReader(decoder), lengthReader(decoder)];
  const distanceOf = distanceReader(decoder);
  /** The last four distances, less 1, latest first. */
  const recent = [0, 0, 0, 0];
  let state = 0;

  /** Reads what kind of match comes, puts its distance first in `recent`, and gives its length. */
  function match(positionState: number): number {
    const followsLiteral = state < LITERAL_STATES;
    if (!decoder.bit(isRepeat, state)) {
      const length = matchLength(positionState);
      recent.pop();
      recent.unshift(distanceOf(length));
      state = followsLiteral ? 7 : 10;
      return LEAST_MATCH + length;
    }
    if (decoder.bit(isNotLast, state)) {
      const age = decoder.bit(isNotSecond, state) ? 2 + decoder.bit(isNotThird, state) : 1;
      recent.unshift(...recent.splice(age, 1));
    } else if (!decoder.bit(isLong, 4 * state + positionState)) {
      state = followsLiteral ? 9 : 11;
      return 1;
    }
    state = followsLiteral ? 8 : 11;
    return LEAST_MATCH + repeatLength(positionState);
  }

  function unpackSlice(start: number): number {
    let at = start;
    while (at < Math.min(bytes.length, start + SLICE_BYTES)) {
      if (decoder.bit(isMatch, 4 * state + (at & 3))) {
        for (const end = at + match(at & 3); at < end; at++) bytes[at] = bytes[at - recent[0] - 1];
      } else {
        const expected = state < LITERAL_STATES ? undefined : bytes[at - recent[0] - 1];
        bytes[at] = literal(decoder, literals, 768 * (at && bytes[at - 1] >> 5), expected);
        state = Math.max(0, state - (state < 10 ? 3 : 6));
        at++;
      }
    }
    return at;
  }

  for (let at = unpackSlice(0); at < bytes.length; at = unpackSlice(at)) await pause();
  return bytes;
}
