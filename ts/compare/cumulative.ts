import { lastAtMost } from "../column/chunked.js";
import type { ColumnIndex } from "../index/column-index.js";

/** A number column's distribution: exact where its index lists every value, and else from the shared sample. */
class Cumulative {
  /** Ascending. */
  readonly #values: Float64Array;
  /** The rows before each value, and then all of them. */
  readonly #rows: Uint32Array;

  constructor({ levels, sample, numbers }: ColumnIndex) {
    const sampled = (): Float64Array => sample.values.filter((value) => !Number.isNaN(value)).sort();
    this.#values = levels?.values ?? sampled();
    // The sample can miss a column that is nearly all missing.
    if (!levels && numbers && this.#values.length < numbers.percentiles.length) this.#values = numbers.percentiles;
    this.#rows = new Uint32Array(this.#values.length + 1);
    for (let at = 0; at < this.#values.length; at++) this.#rows[at + 1] = this.#rows[at] + (levels?.counts[at] ?? 1);
  }

  #share(places: number): number {
    return this.#rows[places] / this.#rows[this.#values.length];
  }

  atMost(value: number): number {
    return this.#share(lastAtMost(this.#values, value) + 1);
  }

  below(value: number): number {
    let place = lastAtMost(this.#values, value);
    while (this.#values[place] === value) place--;
    return this.#share(place + 1);
  }

  /** Both ends are included. */
  between(min: number, max: number): number {
    return Math.max(0, this.atMost(max) - this.below(min));
  }

  /** A value that occurs, with about this share of the rows below it. */
  quantile(share: number): number {
    const last = this.#values.length - 1;
    return this.#values[Math.min(last, lastAtMost(this.#rows, share * this.#rows[last + 1]))];
  }
}

const made = new WeakMap<ColumnIndex, Cumulative>();

export function cumulativeOf(index: ColumnIndex): Cumulative {
  const cumulative = made.get(index) ?? new Cumulative(index);
  made.set(index, cumulative);
  return cumulative;
}
