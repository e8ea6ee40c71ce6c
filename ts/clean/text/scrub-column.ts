import { chunked } from "../../column/chunked.js";
import type { StrCol } from "../../column/typed-col.js";
import { sumOf } from "../../detect/stats/sum-of.js";
import type { Runner } from "../../pool/runner.js";
import type { NulledValue } from "../audit/audit.js";
import { firstOfEach, inColumn, originalsOf } from "../audit/cell-records.js";
import { type Changes, type FirstValue, type ScrubRules, scrub } from "../kernels.js";

/** As many as the kernel gives for each chunk. */
export const MOST_FIRST_VALUES = 32;

export interface Scrubbed {
  typed: StrCol;
  trimmed: Changes;
  originals: NulledValue[];
  recased: Changes;
  firstValues: FirstValue[];
}

export async function scrubColumn({ chunks, starts }: StrCol, rules: ScrubRules, runner: Runner): Promise<Scrubbed> {
  const parts = await Promise.all(chunks.map((chunk) => runner.run(scrub, { ...rules, chunk })));
  const each = <Key extends keyof (typeof parts)[number]>(key: Key) => parts.map((part) => part[key]);
  const joined = (changes: Changes[]): Changes => ({
    count: sumOf(changes.map(({ count }) => count)),
    examples: inColumn(changes, starts, "examples"),
  });
  return {
    typed: {
      kind: "StrOwned",
      ...chunked(parts.map(({ chunk, validity }, position) => ({ ...(chunk ?? chunks[position]), validity }))),
    },
    trimmed: joined(each("trimmed")),
    originals: originalsOf(each("nulled"), starts),
    recased: joined(each("recased")),
    firstValues: firstOfEach(inColumn(parts, starts, "firstValues"), "text", MOST_FIRST_VALUES),
  };
}
