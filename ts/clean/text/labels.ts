// Which spellings of "missing" are plainly a column's own labels. Each rule looks at the column's other values, which
// cleaning leaves as they are, so a label that is kept once is kept again.
import type { StrCol } from "../../column/typed-col.js";
import { isLabelAmong } from "../../frame/placeholders/labels.js";
import type { Runner } from "../../pool/runner.js";
import { whereNaIsCode } from "../../read/text/missing-text.js";
import type { NulledValue } from "../audit/audit.js";
import { MOST_FIRST_VALUES, type Scrubbed } from "./scrub-column.js";

const CAPITALISED = /^\p{Lu}\p{M}*['’]?\p{Lu}?\p{Ll}/u;
const IN_SMALL_LETTERS = /^\p{Ll}{2}/u;
const IN_CAPITALS = /^\p{Lu}{2}\P{Ll}*$/u;

/** Spellings that are also names or codes, with what most values beside them look like. */
const NAMES = [
  { spellings: ["Null", "Nan", "Na", "Nil"], like: CAPITALISED },
  { spellings: ["NAN", "NIL"], like: IN_CAPITALS },
];
/** Fewer other values do not make a list of names, or of short codes. */
const FEWEST_NAMES = 2;
const FEWEST_CODES = 3;

/** "None" is an answer among a few others that are written as it is. */
const ANSWERS = new Map([
  ["None", CAPITALISED],
  ["none", IN_SMALL_LETTERS],
  ["NONE", IN_CAPITALS],
]);

/** A scale may mix words with amounts, as in None, Normal, >7 and >8. */
const LEAST_ANSWER_SHARE = 1 / 3;
/** Beside a single other answer, "None" has to recur to be one. */
const FEWEST_LONE_ANSWER_ROWS = 5;
/** Where missing is written in this many ways, "None" is one more. */
const MANY_SPELLINGS = 5;

/** The first values that no cast would take. */
export const wordsOf = ({ firstValues }: Scrubbed): string[] =>
  firstValues.every(({ isBoolean }) => isBoolean)
    ? []
    : firstValues.filter(({ isNumber, isMoment }) => !isNumber && !isMoment).map(({ text }) => text);

function isLabel({ value, rows }: NulledValue, scrubbed: Scrubbed): boolean {
  const [spelling, words, distinct] = [String(value), wordsOf(scrubbed), scrubbed.firstValues.length];
  const shareLike = (like: RegExp): number => words.filter((word) => like.test(word)).length / distinct;
  const texts = scrubbed.firstValues.map(({ text }) => text);
  if (words.length > 0 && isLabelAmong(spelling, texts)) return spelling !== "na" || distinct >= FEWEST_CODES;

  const name = NAMES.find(({ spellings }) => spellings.includes(spelling));
  if (name) return shareLike(name.like) > 1 / 2 && distinct >= FEWEST_NAMES;

  const like = ANSWERS.get(spelling);
  if (!like || distinct === MOST_FIRST_VALUES || scrubbed.originals.length >= MANY_SPELLINGS) return false;
  return shareLike(like) >= LEAST_ANSWER_SHARE && (distinct > 1 || rows.length >= FEWEST_LONE_ANSWER_ROWS);
}

export interface Trial {
  /** The column as it was. */
  typed: StrCol;
  /** What it is without any of the usual spellings. */
  scrubbed: Scrubbed;
}

const isNa = ({ value }: NulledValue): boolean => value === "NA";

/** The reader's own rule decides, so that a profile and a clean agree. It weighs the columns of words together. */
async function holdingNaAsCode(trials: readonly Trial[], runner: Runner): Promise<Set<Trial>> {
  const withNa = trials.filter(({ scrubbed }) => scrubbed.originals.some(isNa) && wordsOf(scrubbed).length > 0);
  if (!withNa.some(({ scrubbed }) => wordsOf(scrubbed).some((word) => /^[A-Z][A-Z\d]*$/.test(word)))) return new Set();
  const withNaAlone = withNa.map(({ typed, scrubbed }) => ({
    ...typed,
    masked: scrubbed.originals.filter((original) => !isNa(original)).map(({ value }) => String(value)),
  }));
  const verdicts = await whereNaIsCode(withNaAlone, runner);
  return new Set(withNa.filter((_, position) => verdicts[position]));
}

/** For each column, the spellings that should have stayed. */
export async function findLabels(trials: readonly Trial[], runner: Runner): Promise<NulledValue[][]> {
  const coded = await holdingNaAsCode(trials, runner);
  return trials.map((trial) =>
    trial.scrubbed.originals.filter((original) =>
      isNa(original) ? coded.has(trial) : isLabel(original, trial.scrubbed),
    ),
  );
}
