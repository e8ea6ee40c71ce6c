import type { FrameColumn } from "../../frame/frame.js";
import type { PassContext } from "../detector.js";
import { searchDependencies } from "./dependencies/search-dependencies.js";
import { searchRecodings } from "./dependencies/search-recodings.js";
import { isAffine } from "./identities/relation.js";
import { searchIdentities } from "./identities/search-identities.js";
import { compositeKeys } from "./keys/composite-keys.js";
import { closure, mutualRules, type Rule } from "./rules.js";

/** What keys, recodings, identities and dependencies already say, so that no other kind says it again. */
export interface ImpliedLinks {
  /** The column that stands for every recoding and affine copy of this one. It may be the column itself. */
  representative(column: FrameColumn): FrameColumn;
  /** Whether the two are one variable or one key, one helps to fix the other, or one is computed from the other. */
  explainsPair(a: FrameColumn, b: FrameColumn): boolean;
  /** Whether the target follows from the inputs through any chain of recodings, identities and dependencies. */
  explains(target: FrameColumn, inputs: readonly FrameColumn[]): boolean;
}

/** Ask for it through `context.once`. */
export async function impliedLinks(context: PassContext): Promise<ImpliedLinks> {
  const [recodings, { identities }, { rules: dependencies }, { keys }] = await Promise.all([
    context.once(searchRecodings),
    context.once(searchIdentities),
    context.once(searchDependencies),
    context.once(compositeKeys),
  ]);
  const originals = new Map(recodings.originals);
  const representative = (column: FrameColumn): FrameColumn => {
    const original = originals.get(column);
    return original ? representative(original) : column;
  };
  for (const { columns } of identities.filter(({ relation }) => isAffine(relation))) {
    const [input, target] = columns.map(representative);
    if (input !== target) originals.set(target, input);
  }
  const between = ({ inputs, output }: Rule): Rule => ({
    inputs: inputs.map(representative),
    output: representative(output),
  });
  const rules = [...dependencies, ...identities.flatMap(({ columns }) => mutualRules(columns))].map(between);
  const formulas = identities.map(({ columns }) => mutualRules(columns)[columns.length - 1]);
  const keyPairs = keys.filter(({ columns }) => columns.length === 2).map(({ columns }) => columns.map(representative));
  const contributions = [...dependencies, ...formulas]
    .map(between)
    .flatMap(({ inputs, output }) => inputs.map((input) => ({ inputs: [input], output })));
  const reached = new Map<FrameColumn, Set<FrameColumn>>();
  const reaches = (from: FrameColumn, to: FrameColumn): boolean => {
    if (!reached.has(from)) reached.set(from, closure([...closure([from], rules)], contributions));
    return reached.get(from)?.has(to) === true;
  };
  return {
    representative,
    explainsPair(a, b) {
      const [first, second] = [representative(a), representative(b)];
      const isKey = keyPairs.some((pair) => pair.includes(first) && pair.includes(second));
      return isKey || reaches(first, second) || reaches(second, first);
    },
    explains: (target, inputs) => closure(inputs.map(representative), rules).has(representative(target)),
  };
}
