import { closest, distance } from "fastest-levenshtein";
import { type ErrorCode, TabsightError } from "./tabsight-error.js";

const MOST_LISTED = 12;

/** "Did you mean …?", or the choices where none is near. */
export function suggestName(name: string, known: readonly string[]): string {
  if (known.length === 0) return "There are none to choose from.";
  const lowered = known.map((choice) => choice.toLowerCase());
  const nearest = closest(name.toLowerCase(), lowered);
  const edits = distance(name.toLowerCase(), nearest);
  // Two short names can be few edits apart and share nothing.
  const isNear = edits <= Math.max(2, nearest.length / 2) && edits < Math.max(name.length, nearest.length);
  if (isNear) return `Did you mean ${JSON.stringify(known[lowered.indexOf(nearest)])}?`;
  const listed = known.slice(0, MOST_LISTED).map((choice) => JSON.stringify(choice));
  return `Choose from ${listed.join(", ")}${known.length > MOST_LISTED ? ", …" : "."}`;
}

/** The error for a name that does not exist. `option` is where the user gave it. */
export function unknownName(
  code: ErrorCode,
  what: string,
  name: string,
  known: readonly string[],
  option?: string,
): TabsightError {
  const place = option ? ` in \`${option}\`` : "";
  return new TabsightError(code, `Unknown ${what} ${JSON.stringify(name)}${place}. ${suggestName(name, known)}`, {
    option,
  });
}

/** The position of a column that the user named. */
export function columnPosition(name: string, names: readonly string[], option?: string): number {
  const position = names.indexOf(name);
  if (position < 0) throw unknownName("UNKNOWN_COLUMN", "column", String(name), names, option);
  return position;
}
