import { BlocksSource } from "./blocks-source.js";
import { assertWithin, type Limits } from "./limits.js";

/** Takes blocks only as far as their bytes are asked for, so that those before can be parsed meanwhile. */
export class GrowingSource extends BlocksSource {
  readonly #coming: AsyncGenerator<Uint8Array>;
  readonly #limits: Required<Limits>;
  #growing = Promise.resolve();

  constructor(coming: AsyncGenerator<Uint8Array>, limits: Required<Limits>) {
    super();
    this.#coming = coming;
    this.#limits = limits;
  }

  reach(end: number): Promise<void> {
    // Chained, so that a failure is never later taken for the last block.
    this.#growing = this.#growing.then(() => this.#growPast(end));
    return this.#growing;
  }

  override async read(start: number, end: number): Promise<Uint8Array> {
    await this.reach(end);
    return super.read(start, end);
  }

  async #growPast(end: number): Promise<void> {
    while (this.size <= end) {
      const { done, value } = await this.#coming.next();
      if (done) return;
      assertWithin(this.#limits, "maxBytes", this.size + value.length);
      this.append(value);
    }
  }
}
