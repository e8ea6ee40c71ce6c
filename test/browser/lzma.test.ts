import { readFileSync } from "node:fs";
import fc from "fast-check";
import { compress } from "lzma1";
import { describe, expect, it, vi } from "vitest";
import { unpackLzma } from "../../ts/platform/browser-lzma.js";

const roundTrip = async (bytes, pause = () => {}) => Buffer.from(await unpackLzma(compress(bytes, 1), pause));

describe("unpackLzma", () => {
  it("gives back any bytes, however they repeat", async () => {
    const pieces = fc.array(fc.uint8Array({ minLength: 1, maxLength: 300 }), { minLength: 1, maxLength: 6 });
    const property = fc.asyncProperty(
      pieces,
      fc.array(fc.nat(), { minLength: 1, maxLength: 80 }),
      async (all, picks) => {
        const bytes = Buffer.concat(picks.map((pick) => all[pick % all.length]));
        expect((await roundTrip(bytes)).equals(bytes)).toBe(true);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 50 });
  });

  it("gives back the core module, pausing on the way", async () => {
    const [core, pause] = [readFileSync(new URL("../../wasm/core.wasm", import.meta.url)), vi.fn()];
    expect((await roundTrip(core, pause)).equals(core)).toBe(true);
    expect(pause).toHaveBeenCalled();
  });
});
