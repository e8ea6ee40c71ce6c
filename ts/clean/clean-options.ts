import {
  isBoolean,
  isRecord,
  isText,
  listOf,
  numberIn,
  oneOf,
  type Rules,
  recordOf,
  rule,
} from "../errors/option-rules.js";
import { isMissingSpellings, type MissingSpellings } from "../read/read-options.js";
import { SOURCE_RULES, type SourceOptions } from "../table/source-options.js";

const IMPUTE_METHODS = ["mean", "median", "mode", "auto"] as const;

export type ImputeMethod = (typeof IMPUTE_METHODS)[number];

/** A column may be given by its old name or its new one. */
export interface CleanOptions extends SourceOptions {
  /** To snake_case. True by default. */
  renameColumns?: boolean;
  /** True by default. */
  trim?: boolean;
  /** True, the default, for the usual spellings. One's own, for all columns or by name, replace them among words. */
  missingValues?: boolean | MissingSpellings;
  stringCase?: "lower" | "upper";
  /** True by default. */
  dropEmptyColumns?: boolean;
  /** True by default. */
  dropEmptyRows?: boolean;
  /** Text to booleans, numbers and dates, where nothing is lost. True by default. */
  cast?: boolean;
  /** The share of a column's values that must parse; 1 by default. The rest become null. */
  castThreshold?: number;
  /** Duplicates are always counted, and dropped only with this. */
  dropDuplicates?: boolean;
  duplicateKeep?: "first" | "last";
  /** The columns that make two rows duplicates; all by default. */
  duplicateSubset?: string[];
  /** The share of duplicate rows above which `duplicateRatioAction` is taken; 0.1 by default. */
  duplicateThreshold?: number;
  duplicateRatioAction?: "warn" | "error";
  /** One method for every column, or one for each column named. */
  impute?: ImputeMethod | Record<string, ImputeMethod>;
  outliers?: "clip" | "flag";
  outlierMethod?: "iqr" | "zscore";
  /** 1.5 by default, and 3 for `zscore`. */
  outlierFactor?: number;
  /** Columns whose values no step may change. */
  preserve?: string[];
  /** Adds the seconds of each stage to the audit. */
  timings?: boolean;
}

const isImputeMethod = oneOf(IMPUTE_METHODS);

export const CLEAN_RULES: Rules<CleanOptions> = {
  ...SOURCE_RULES,
  renameColumns: isBoolean,
  trim: isBoolean,
  missingValues: (value, path) => (typeof value === "boolean" ? undefined : isMissingSpellings(value, path)),
  stringCase: oneOf(["lower", "upper"]),
  dropEmptyColumns: isBoolean,
  dropEmptyRows: isBoolean,
  cast: isBoolean,
  castThreshold: numberIn(0, 1),
  dropDuplicates: isBoolean,
  duplicateKeep: oneOf(["first", "last"]),
  duplicateSubset: (value, path) => {
    listOf(isText)(value, path);
    rule("one column or more", (names) => (names as string[]).length > 0)(value, path);
  },
  duplicateThreshold: numberIn(0, 1),
  duplicateRatioAction: oneOf(["warn", "error"]),
  impute: (value, path) => (isRecord(value) ? recordOf(isImputeMethod) : isImputeMethod)(value, path),
  outliers: oneOf(["clip", "flag"]),
  outlierMethod: oneOf(["iqr", "zscore"]),
  outlierFactor: rule("a number above 0", (value) => Number.isFinite(value) && (value as number) > 0),
  preserve: listOf(isText),
  timings: isBoolean,
};
