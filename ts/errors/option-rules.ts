// Options are checked against a table of these rules, so that every call words a mistake the same way.
import { TabsightError } from "./tabsight-error.js";
import { suggestName, unknownName } from "./unknown-name.js";

/** Throws if `value`, given as the option at `path`, is not acceptable. */
export type Rule = (value: unknown, path: string) => void;

/** One rule for each option, so that a new option cannot be left unchecked. */
export type Rules<Options> = { [Name in keyof Options]-?: Rule };

export function invalidOption(path: string, expected: string, value: unknown, advice = ""): TabsightError {
  const shown = typeof value === "string" ? JSON.stringify(value) : Array.isArray(value) ? "a list" : describe(value);
  const message = `\`${path}\` must be ${expected}, not ${shown}. ${advice}`.trim();
  return new TabsightError("INVALID_OPTION", message, { option: path });
}

const describe = (value: unknown): string =>
  typeof value === "function" ? "a function" : isRecord(value) ? "an object" : String(value);

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const rule =
  (expected: string, accepts: (value: unknown) => boolean): Rule =>
  (value, path) => {
    if (!accepts(value)) throw invalidOption(path, expected, value);
  };

export const isBoolean: Rule = rule("true or false", (value) => typeof value === "boolean");
export const isText: Rule = rule("text", (value) => typeof value === "string");
export const isFunction: Rule = rule("a function", (value) => typeof value === "function");

const range = (min: number, max: number): string => (max === Infinity ? `of ${min} or more` : `from ${min} to ${max}`);

export const numberIn = (min: number, max = Infinity): Rule =>
  rule(`a number ${range(min, max)}`, (value) => typeof value === "number" && value >= min && value <= max);

export const wholeNumberIn = (min: number, max = Infinity): Rule =>
  rule(
    `a whole number ${range(min, max)}`,
    (value) => typeof value === "number" && Math.floor(value) === value && value >= min && value <= max,
  );

export const oneOf =
  (choices: readonly string[]): Rule =>
  (value, path) => {
    if (choices.includes(value as string)) return;
    const advice = typeof value === "string" ? suggestName(value, choices) : "";
    const expected = choices.map((choice) => JSON.stringify(choice)).join(" or ");
    throw invalidOption(path, expected, value, advice.startsWith("Did") ? advice : "");
  };

export const listOf =
  (item: Rule): Rule =>
  (value, path) => {
    if (!Array.isArray(value)) throw invalidOption(path, "a list", value);
    for (const [position, entry] of value.entries()) item(entry, `${path}[${position}]`);
  };

/** An object with any keys, such as column names. */
export const recordOf =
  (item: Rule): Rule =>
  (value, path) => {
    if (!isRecord(value)) throw invalidOption(path, "an object", value);
    for (const [key, entry] of Object.entries(value)) item(entry, `${path}.${key}`);
  };

/** An object with these keys and no others. A key set to `undefined` counts as absent. */
export const objectOf =
  <Options>(rules: Rules<Options>): Rule =>
  (value, path) => {
    if (!isRecord(value)) throw invalidOption(path || "options", "an object", value);
    for (const [key, entry] of Object.entries(value)) {
      if (!Object.hasOwn(rules, key)) {
        throw unknownName("UNKNOWN_OPTION", "option", key, Object.keys(rules), path || undefined);
      }
      if (entry !== undefined) rules[key as keyof Options](entry, path ? `${path}.${key}` : key);
    }
  };

export function checkOptions<Options>(options: Options, rules: Rules<Options>): void {
  objectOf(rules)(options, "");
}
