import type { ColumnType } from "../column/typed-col.js";
import { isBoolean, isText, oneOf, type Rules, rule } from "../errors/option-rules.js";

/** Spellings that mean "missing": one list for every column, or a list per column name. */
export type MissingSpellings = (string | number)[] | Record<string, (string | number)[]>;

export interface ReadOptions {
  delimiter?: string;
  header?: boolean;
  encoding?: string;
  decimal?: "." | ",";
  dayFirst?: boolean;
  sheet?: string | number;
  missing?: MissingSpellings;
  types?: Record<string, ColumnType>;
}

const isObject = rule("an object", (value) => typeof value === "object" && value !== null);

export const READ_RULES: Rules<ReadOptions> = {
  delimiter: isText,
  header: isBoolean,
  encoding: isText,
  decimal: oneOf([".", ","]),
  dayFirst: isBoolean,
  sheet: rule("a sheet's name or number", (value) => typeof value === "string" || Number.isInteger(value)),
  missing: isObject,
  types: isObject,
};
