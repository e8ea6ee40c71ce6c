// Whether a column's name says that it refers to a key. This is the one place where names are evidence.
import type { Side } from "./keys.js";

const ID_WORDS = new Set(["id", "key", "code", "no", "num", "number", "nr", "ref", "fk", "pk", "sk", "uuid", "guid"]);
/** Many tables have a column of such a name, each with a meaning of its own. */
const PLAIN_WORDS = new Set([...ID_WORDS, "name", "title", "value", "type", "index", "row", "rank", "column", "label"]);
/** What a warehouse puts before the name of a table. */
const TABLE_PREFIXES = new Set(["dim", "fact", "fct", "tbl", "stg", "raw"]);

const IRREGULAR_PLURALS = new Map([
  ["people", "person"],
  ["children", "child"],
  ["analyses", "analysis"],
  ["diagnoses", "diagnosis"],
  ["menus", "menu"],
  ["skus", "sku"],
]);

/** The same for a word and its plural, if not always good English: `movie` and `movies` both give `movy`. */
const singular = (word: string): string =>
  IRREGULAR_PLURALS.get(word) ??
  word.replace(/ies?$/, "y").replace(/(?<=ss|x|ch|sh|[^aeiou]us)es$|(?<=.[^su])(?<!si)s$/, "");

/** `SupportRepIDs` and `support_rep_id` both give support, rep, id. */
function wordsOf(name: string): string[] {
  const spaced = name.replace(/IDs\b/, "Id").replace(/(?<=[\p{Ll}\d])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll})/gu, " ");
  return (spaced.toLowerCase().match(/[\p{L}\d]+/gu) ?? []).map(singular);
}

const known = new WeakMap<object, string[]>();

function wordsIn(named: { name: string }): string[] {
  if (!known.has(named)) known.set(named, wordsOf(named.name));
  return known.get(named) as string[];
}

/** Without the initials of its table, as in `o_custkey`. */
const withoutInitials = (words: string[]): string[] =>
  words.length > 1 && words[0].length <= 2 ? words.slice(1) : words;

const endsWith = (words: string[], ending: string): boolean =>
  ending !== "" && words.some((_, from) => words.slice(from).join("") === ending);

const isPlain = (words: string[]): boolean => words.every((word) => PLAIN_WORDS.has(word) || /^\d+$/.test(word));

export const isNamedAsId = (column: { name: string }): boolean => ID_WORDS.has(wordsIn(column).at(-1) ?? "");

const tableWord = ({ table }: Side): string =>
  wordsIn(table)
    .filter((word) => !TABLE_PREFIXES.has(word))
    .join("");

/** 2 for a key named as its table's own, such as `id` or `user_id` in users; 1 for `user_id` in user_profiles; else 0. */
export function ownership(side: Side): number {
  if (side.columns.length > 1) return 0;
  const stem = wordsIn(side.columns[0])
    .filter((word) => !ID_WORDS.has(word))
    .join("");
  return stem === "" || stem === tableWord(side) ? 2 : Number(wordsIn(side.table).includes(stem));
}

/** A column that ends in the key's name, or in the name of its table, as `billing_customer_id` or `customer` does. */
export function namesAgree(child: { name: string }, parent: Side, part = 0): boolean {
  const [words, keyWords] = [wordsIn(child), wordsIn(parent.columns[part])];
  if (parent.columns.length > 1 && words.join("") === keyWords.join("")) return true;
  if (endsWith(words, tableWord(parent) + keyWords.join(""))) return true;
  if (!isPlain(keyWords) && endsWith(words, keyWords.join(""))) return true;
  const [own, keyOwn] = [withoutInitials(words), withoutInitials(keyWords)];
  if (!isPlain(keyOwn) && own.join("") === keyOwn.join("")) return true;
  return ownership(parent) === 2 && endsWith(isNamedAsId(child) ? words.slice(0, -1) : words, tableWord(parent));
}
