import { createHash } from "node:crypto";
import { range, shuffler } from "d3-array";
import { randomNormal, randomPoisson } from "d3-random";
import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { mersenne } from "pure-rand/generator/mersenne";

/** Seeded draws. The same label gives the same draws. */
export class Random {
  readonly uniform: () => number;
  readonly normal: () => number;

  constructor(label: string) {
    const generator = mersenne(createHash("sha256").update(label).digest().readInt32LE());
    this.uniform = () => uniformFloat64(generator);
    this.normal = randomNormal.source(this.uniform)();
  }

  chance(probability: number): boolean {
    return this.uniform() < probability;
  }

  between(low: number, high: number): number {
    return low + this.uniform() * (high - low);
  }

  /** A whole number from 0 to `limit` - 1. */
  below(limit: number): number {
    return Math.floor(this.uniform() * limit);
  }

  poisson(mean: number): number {
    return randomPoisson.source(this.uniform)(mean)();
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)];
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    return shuffler(this.uniform)([...items]);
  }

  /** `count` different positions below `limit`. */
  positions(count: number, limit: number): number[] {
    return this.shuffled(range(limit)).slice(0, count);
  }
}
