// Which new labels are old ones written another way.
import { byUniqueKey, FOLDS } from "../folds.js";
import type { Label } from "../labels.js";

export interface Respelling {
  from: Label;
  to: Label;
}

/** Text that every label gained or lost at one end, or else what the spellings differ in. */
export type Difference =
  { way: "gained" | "lost"; end: "start" | "end"; affix: string } | { way: (typeof FOLDS)[number][0] };

const MOST_AFFIX_LETTERS = 12;
/** Letters and digits must explain most of both lists, and more than one label: "A10" is seldom "A1" respelled. */
const FEWEST_FOR_WORDS = 2;

const textOf = ({ value }: Label): string => String(value);

/** The affix that takes the most of `shorter` to one of `longer`. */
function commonestAffix(
  shorter: readonly Label[],
  longer: readonly Label[],
  end: "start" | "end",
): [string, Respelling[]] {
  const stems = new Map(shorter.map((label) => [textOf(label), label]));
  const byAffix = new Map<string, Respelling[]>();
  let best: [string, Respelling[]] = ["", []];
  for (const to of longer) {
    const text = textOf(to);
    for (let letters = 1; letters <= MOST_AFFIX_LETTERS && letters < text.length; letters++) {
      const [affix, stem] =
        end === "end" ? [text.slice(-letters), text.slice(0, -letters)] : [text.slice(0, letters), text.slice(letters)];
      const from = stems.get(stem);
      if (!from) continue;
      const pairs = byAffix.get(affix) ?? [];
      byAffix.set(affix, pairs);
      if (pairs.push({ from, to }) > best[1].length) best = [affix, pairs];
    }
  }
  return best;
}

function byAffix(gone: readonly Label[], added: readonly Label[]): { pairs: Respelling[]; difference: Difference }[] {
  return (["end", "start"] as const)
    .flatMap((end) => {
      const [[gained, longer], [lost, shorter]] = [commonestAffix(gone, added, end), commonestAffix(added, gone, end)];
      const reversed = shorter.map(({ from, to }) => ({ from: to, to: from }));
      return [
        { pairs: longer, difference: { way: "gained", end, affix: gained } as const },
        { pairs: reversed, difference: { way: "lost", end, affix: lost } as const },
      ];
    })
    .filter(({ pairs, difference }) =>
      /[\p{L}\p{N}]/u.test(difference.affix)
        ? pairs.length > Math.max(FEWEST_FOR_WORDS, gone.length, added.length) / 2
        : pairs.length > Math.min(gone.length, added.length) / 2,
    );
}

/** A quick refusal for identifiers, which are all new: every label cannot be respelled unless the last one is. */
export function mayAllBeRespelled(labels: readonly Label[]): boolean {
  if (labels.some(({ before, after }) => before > 0 && after > 0)) return false;
  const [, loosest] = FOLDS[FOLDS.length - 1];
  const text = textOf(labels[labels.length - 1]);
  const folded = loosest(text);
  const isOriginal = (old: string): boolean => text.includes(old) || old.includes(text) || loosest(old) === folded;
  return labels.some((label) => label.before > 0 && isOriginal(textOf(label)));
}

/** The one difference that explains the most new labels, and the simplest of those that tie. */
export function findRespellings(labels: readonly Label[]): { pairs: Respelling[]; difference: Difference } | undefined {
  const added = labels.filter(({ before }) => before === 0);
  if (added.length === 0) return undefined;
  const old = labels.filter(({ before }) => before > 0);
  const byFold = FOLDS.map(([way, fold]) => {
    const originals = byUniqueKey(old, (label) => fold(textOf(label)));
    const pairs = added.flatMap((to) => {
      const from = originals.get(fold(textOf(to)));
      return from ? [{ from, to }] : [];
    });
    return { pairs, difference: { way } };
  });
  const gone = old.filter(({ after }) => after === 0);
  const [best] = [...byAffix(gone, added), ...byFold].sort((a, b) => b.pairs.length - a.pairs.length);
  return best.pairs.length > 0 ? best : undefined;
}
