import { lastAtMost } from "../column/chunked.js";
import type { ByteSource } from "./byte-source.js";
import { joinBytes } from "./join-bytes.js";

/** Blocks of memory, end to end. */
export class BlocksSource implements ByteSource {
  readonly #blocks: Uint8Array[] = [];
  readonly #starts: number[] = [];
  size = 0;

  /** Keeps the block itself, so nothing may write to it again. */
  append(block: Uint8Array): void {
    this.#blocks.push(block);
    this.#starts.push(this.size);
    this.size += block.length;
  }

  views(start: number, end: number): Uint8Array[] {
    const [first, last] = [lastAtMost(this.#starts, start), lastAtMost(this.#starts, end - 1)];
    return this.#blocks.slice(first, last + 1).map((block, step) => {
      const blockStart = this.#starts[first + step];
      return block.subarray(Math.max(0, start - blockStart), end - blockStart);
    });
  }

  lazy(start: number, end: number): Uint8Array {
    const views = this.views(start, end);
    return views.length === 1 ? views[0] : joinBytes(views);
  }

  async read(start: number, end: number): Promise<Uint8Array> {
    return this.lazy(start, end);
  }

  async assertUnchanged(): Promise<void> {}
}
