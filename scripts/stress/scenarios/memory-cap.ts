import { range } from "d3-array";
import { profile } from "../../../ts/index.js";
import { after, nextCallCheck, outcomeOf, unlessOneOf } from "../outcome.js";
import type { Scenario } from "../scenario.js";

const PAGES_IN_16_MIB = 256;

/** One column of all different values, whose sort alone needs more than the cap. */
const ROWS = 3_000_000;

export const memoryCap: Scenario = {
  name: "memory-cap",
  title: "Memory exhausted under a cap gives a typed error",
  nodeFlags: [`--wasm-max-mem-pages=${PAGES_IN_16_MIB}`, "--max-old-space-size=256"],
  async *run({ quick }) {
    const nextCall = await nextCallCheck();
    const values = Float64Array.from({ length: ROWS }, (_, row) => Math.sin(row));
    const oneHugeCell = new Blob(['text\n"', ...range(40).map(() => "x".repeat(2 ** 20)), '"\n']);
    const sources = Object.entries({ "a long column": { values }, "a huge cell": oneHugeCell });
    for (const [what, source] of sources.slice(0, quick ? 1 : undefined)) {
      for (const workers of [0, 2]) {
        const fault = unlessOneOf(await outcomeOf(profile(source, { workers })), ["OUT_OF_MEMORY", "LIMIT_EXCEEDED"]);
        yield* after(`${what} with ${workers} workers`, fault ?? (await nextCall()));
      }
    }
  },
};
