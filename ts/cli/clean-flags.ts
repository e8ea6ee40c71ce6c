import type { CleanOptions, ImputeMethod } from "../clean/clean-options.js";
import { type Flags, type GivenFlags, usageError } from "./command.js";
import { missingSpellings, SOURCE_FLAGS, sourceOptions } from "./source-flags.js";

export const CLEAN_FLAGS: Flags = {
  "no-rename-columns": { option: "renameColumns", help: "keep the names as they are, and not as snake_case" },
  "no-trim": { option: "trim", help: "keep white space around text" },
  "missing-values": {
    value: "[COLUMN=]TEXT",
    option: "missingValues",
    help: "a spelling of your own to make null, such as -999; repeat it for more",
  },
  "no-missing-values": { help: "make nothing null" },
  "string-case": { value: "CASE", option: "stringCase", help: "lower or upper" },
  "no-drop-empty-columns": { option: "dropEmptyColumns", help: "keep columns that hold no value" },
  "no-drop-empty-rows": { option: "dropEmptyRows", help: "keep rows that hold no value" },
  "no-cast": { option: "cast", help: "leave text as text" },
  "cast-threshold": { value: "SHARE", option: "castThreshold", help: "the share that must parse; 1 by default" },
  "drop-duplicates": { option: "dropDuplicates", help: "drop rows that repeat another" },
  "duplicate-keep": { value: "WHICH", option: "duplicateKeep", help: "first or last" },
  "duplicate-subset": { value: "COLUMN", option: "duplicateSubset", help: "compare rows by this; repeat it for more" },
  "duplicate-threshold": { value: "SHARE", option: "duplicateThreshold", help: "too many duplicates; 0.1 by default" },
  "duplicate-ratio-action": { value: "ACTION", option: "duplicateRatioAction", help: "warn or error, above that" },
  impute: { value: "[COLUMN=]METHOD", option: "impute", help: "fill gaps by mean, median, mode or auto" },
  outliers: { value: "ACTION", option: "outliers", help: "clip or flag" },
  "outlier-method": { value: "METHOD", option: "outlierMethod", help: "iqr or zscore" },
  "outlier-factor": { value: "K", option: "outlierFactor", help: "1.5 by default, and 3 for zscore" },
  preserve: { value: "COLUMN", option: "preserve", help: "change none of its values; repeat it for more" },
  timings: { option: "timings", help: "add the seconds of each stage to the audit" },
  ...SOURCE_FLAGS,
};

export function cleanOptions(given: GivenFlags): CleanOptions {
  if (given.has("missing-values") && given.has("no-missing-values")) {
    throw usageError("--missing-values and --no-missing-values contradict each other.");
  }
  const isPerColumn = given.list("impute")?.some((text) => text.includes("="));
  return {
    ...sourceOptions(given),
    renameColumns: !given.has("no-rename-columns"),
    trim: !given.has("no-trim"),
    missingValues: missingSpellings(given, "missing-values") ?? !given.has("no-missing-values"),
    stringCase: given.text("string-case"),
    dropEmptyColumns: !given.has("no-drop-empty-columns"),
    dropEmptyRows: !given.has("no-drop-empty-rows"),
    cast: !given.has("no-cast"),
    castThreshold: given.number("cast-threshold"),
    dropDuplicates: given.has("drop-duplicates"),
    duplicateKeep: given.text("duplicate-keep"),
    duplicateSubset: given.list("duplicate-subset"),
    duplicateThreshold: given.number("duplicate-threshold"),
    duplicateRatioAction: given.text("duplicate-ratio-action"),
    impute: isPerColumn ? given.pairs<ImputeMethod>("impute") : given.text<ImputeMethod>("impute"),
    outliers: given.text("outliers"),
    outlierMethod: given.text("outlier-method"),
    outlierFactor: given.number("outlier-factor"),
    preserve: given.list("preserve"),
    timings: given.has("timings"),
  };
}
