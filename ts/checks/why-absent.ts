import { suggestName } from "../errors/unknown-name.js";

const SEPARATORS = [",", ";", "\t", "|"];

/** A sentence on why a table may lack a column, or nothing. */
export function whyAbsent(name: string, names: readonly string[], delimiter?: string): string {
  const splitsOut = (other: string): boolean =>
    names.some((joined) => joined.split(other).some((part) => part.replaceAll('"', "") === name));
  const other = delimiter === undefined ? undefined : SEPARATORS.find((one) => one !== delimiter && splitsOut(one));
  if (other) {
    return `Its header is separated by ${JSON.stringify(other)}, and read.delimiter is ${JSON.stringify(delimiter)}.`;
  }
  const advice = suggestName(name, names);
  return advice.startsWith("Did") ? advice : "";
}
