// Hive's layout: a folder named `key=value` gives every row below it that value in a column named `key`.
import type { ColumnType } from "../column/typed-col.js";

export interface Partition {
  name: string;
  type: ColumnType;
  /** For each file: null for Hive's spelling of missing, and undefined where the file has no such folder. */
  texts: (string | null | undefined)[];
}

const HIVE_MISSING = "__HIVE_DEFAULT_PARTITION__";

const DAY = String.raw`\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])`;
const TIME = String.raw`${DAY}[T ]\d\d:\d\d(:\d\d(\.\d+)?)?`;

/** `month=01` is a number. Longer codes with leading zeros stay text, and so do more digits than a float holds. */
const PATTERNS: [ColumnType, RegExp][] = [
  ["integer", /^(0\d|0|-?[1-9]\d{0,17})$/],
  ["float", /^-?(?=(\.?\d){1,15}$)(0|[1-9]\d*)(\.\d+)?$/],
  ["boolean", /^(true|false)$/i],
  ["date", new RegExp(`^${DAY}$`)],
  ["datetime", new RegExp(`^${TIME}$`)],
  ["datetime", new RegExp(`^${TIME}Z$`)],
];

function unescaped(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    // A bare % is itself.
    return text;
  }
}

function valuesIn(folder: string): [string, string | null][] {
  return folder
    .split("/")
    .filter((segment) => segment.indexOf("=") > 0)
    .map((segment) => [segment.slice(0, segment.indexOf("=")), segment.slice(segment.indexOf("=") + 1)])
    .map(([key, text]) => [unescaped(key), text === HIVE_MISSING || text === "" ? null : unescaped(text)]);
}

export function partitionsOf(fileNames: readonly string[]): Partition[] {
  const textsByKey = new Map<string, Partition["texts"]>();
  let [folder, values]: [string, [string, string | null][]] = ["", []];
  for (const [position, name] of fileNames.entries()) {
    const ownFolder = name.slice(0, name.lastIndexOf("/") + 1);
    if (ownFolder !== folder) [folder, values] = [ownFolder, valuesIn(ownFolder)];
    for (const [key, text] of values) {
      const texts = textsByKey.get(key) ?? Array(fileNames.length).fill(undefined);
      texts[position] = text;
      textsByKey.set(key, texts);
    }
  }
  return [...textsByKey].map(([name, texts]) => ({ name, type: typeOf(texts), texts }));
}

function typeOf(texts: Partition["texts"]): ColumnType {
  const distinct = [...new Set(texts)].filter((text) => typeof text === "string");
  if (distinct.length === 0) return "null";
  const [type = "string"] = PATTERNS.find(([, pattern]) => distinct.every((text) => pattern.test(text))) ?? [];
  // version=1.1 is not version=1.10.
  return type === "float" && new Set(distinct.map(Number)).size < distinct.length ? "string" : type;
}
