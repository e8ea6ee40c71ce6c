import { COLUMN_TYPES, type ColumnType } from "../column/typed-col.js";
import {
  isBoolean,
  isText,
  listOf,
  oneOf,
  type Rule,
  type Rules,
  recordOf,
  rule,
  wholeNumberIn,
} from "../errors/option-rules.js";

/** Spellings that mean "missing": one list for every column, or a list per column name. */
export type MissingSpellings = (string | number)[] | Record<string, (string | number)[]>;

/** How to read a file. Whatever is left out is found from its content. */
export interface ReadOptions {
  delimiter?: string;
  /** The character that encloses a field, or "" where there is none. */
  quote?: string;
  /** Spaces after a separator are not part of the next field. */
  skipSpaces?: boolean;
  /** How many lines, or rows of a sheet, lie above the header. */
  skipRows?: number;
  header?: boolean;
  encoding?: string;
  decimal?: "." | ",";
  dayFirst?: boolean;
  /** Whether 24-01-31 is in 2024, in every column that can be read either way. */
  yearFirst?: boolean;
  /** A sheet's name, or its position from 1. */
  sheet?: string | number;
  missing?: MissingSpellings;
  types?: Record<string, ColumnType>;
}

const isSpellingList = listOf(rule("text or a number", (value) => typeof value === "string" || Number.isFinite(value)));

export const isMissingSpellings: Rule = (value, path) =>
  (typeof value === "object" && !Array.isArray(value) ? recordOf(isSpellingList) : isSpellingList)(value, path);

const matching = (expected: string, pattern: RegExp): Rule =>
  rule(expected, (value) => typeof value === "string" && pattern.test(value));

export const READ_RULES: Rules<ReadOptions> = {
  delimiter: matching(
    "one ASCII character other than a letter, digit, quote or line break",
    /^[^a-zA-Z\d"\r\n\x80-\uffff]$/,
  ),
  quote: matching(`a quotation mark, or "" for none`, /^["'`]?$/),
  skipSpaces: isBoolean,
  skipRows: wholeNumberIn(0),
  header: isBoolean,
  encoding: isText,
  decimal: oneOf([".", ","]),
  dayFirst: isBoolean,
  yearFirst: isBoolean,
  sheet: rule("a sheet's name or number", (value) => typeof value === "string" || Number.isInteger(value)),
  missing: isMissingSpellings,
  types: recordOf(oneOf(COLUMN_TYPES)),
};
