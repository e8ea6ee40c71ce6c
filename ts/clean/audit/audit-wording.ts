// Every sentence about an audit. Each is made from typed details, and none is parsed back.
import type { Cell } from "../../column/cell.js";
import { problemText } from "../../detect/dataset-files.js";
import { countOf, labelOf, showCell, showCount, showList, showShare, showStatistic } from "../../detect/wording.js";
import type {
  Audit,
  CastAction,
  CleanAction,
  CleanStep,
  NulledValue,
  SkippedAction,
  TableSize,
  WarningEvidence,
} from "./audit.js";

export const STEP_TITLES: Record<CleanStep, string> = {
  renameColumns: "Rename columns",
  trim: "Trim white space",
  missingValues: "Make missing values null",
  stringCase: "Change case",
  dropEmptyColumns: "Drop empty columns",
  dropEmptyRows: "Drop empty rows",
  cast: "Cast text",
  dropDuplicates: "Drop duplicate rows",
  impute: "Fill missing values",
  outliers: "Handle outliers",
};

const FENCE_DIGITS = 7;

const valuesText = (originals: readonly NulledValue[]): string =>
  showList(originals.map(({ value, rows }) => `${showCell(value)} (${showCount(rows.length)})`));

/** Why a step left something alone, with the way out. */
export function reasonText({ step, reason, value = null, cells = 0, type }: SkippedAction): string {
  const shown = showCell(value);
  switch (reason) {
    case "label":
      return `it reads as one of the column's labels. List it in \`missingValues\` to make it null`;
    case "unparsed":
      return `${countOf(cells, "value")} cannot be read as ${type}, such as ${shown}. A lower \`castThreshold\` makes such values null`;
    case "leading-zeros":
      return `${shown} would lose its leading zeros`;
    case "code":
      return `${shown} looks like a code`;
    case "too-many-digits":
      if (step === "outliers") return "its values have more digits than fences can be exact for";
      return `${shown} has more digits than the type holds`;
    case "mixed-currencies":
      return `${shown} is in another currency than the values before it`;
    case "other-decimal-mark":
      return `${shown} does not have the table's decimal mark. Set \`read.decimal\` if it should`;
    case "ambiguous-decimal-mark":
      return `nothing shows whether ${shown} has a decimal mark. Set \`read.decimal\``;
    case "ambiguous-day-order":
      return `nothing shows whether ${shown} has the day or the month first. Set \`read.dayFirst\``;
    case "two-digit-year":
      return `${shown} does not give its century. Declare the column in \`read.types\` to read years as 1969 to 2068, and set \`read.yearFirst\` if the year could be at either end`;
    case "no-day":
      return `${shown} names no day, as the other dates do. Declare the column in \`read.types\` to take the first of the month`;
    case "mixed-zones":
      return `${shown} is not in the zone of the times before it`;
    case "wrong-type":
      return `this method does not apply to the type ${type}`;
    case "no-values":
      return "it has no value to go by";
    case "no-spread":
      return "most values are equal, and too many of the rest would count as outliers";
  }
}

function skipText(action: SkippedAction): string {
  const { step, value = null, cells = 0 } = action;
  const outcomes = {
    missingValues: `Kept ${showCell(value)} in ${countOf(cells, "cell")}`,
    cast: "Kept as text",
    impute: "Not filled",
    outliers: "No fences",
  };
  return `${outcomes[step]}: ${reasonText(action)}.`;
}

function castText(action: CastAction): string {
  const { count, type, currency, trailingZeros, offset, decimal, dayFirst, months, originals } = action;
  const details = [
    `Cast ${countOf(count, "cell")} to ${type}`,
    currency && `without the sign ${currency}`,
    trailingZeros && "without trailing zeros",
    decimal === "," && "read with a decimal comma",
    dayFirst !== undefined && `read with the ${dayFirst ? "day" : "month"} first`,
    months && "each month as its first day",
    offset && `moved from ${offset} to UTC`,
  ];
  const nulled = originals.length > 0 ? ` Made null: ${valuesText(originals)}.` : "";
  return `${details.filter(Boolean).join(", ")}.${nulled}`;
}

/** One action in a sentence or two, which leave its column to be shown beside them. */
export function actionText(action: CleanAction): string {
  if ("reason" in action) return skipText(action);
  const cells = countOf(action.count, "cell");
  switch (action.step) {
    case "renameColumns":
      return `Renamed from ${JSON.stringify(action.from)}.`;
    case "trim":
      return `Trimmed ${cells}.`;
    case "missingValues":
      return `Made ${cells} null: ${valuesText(action.originals)}.`;
    case "stringCase":
      return `Changed the case of ${cells}.`;
    case "dropEmptyColumns":
      return "Dropped, since it holds no value.";
    case "dropEmptyRows":
      return `Dropped ${countOf(action.count, "empty row")}.`;
    case "cast":
      return castText(action);
    case "dropDuplicates":
      return `Dropped ${countOf(action.count, "duplicate row")}.`;
    case "impute": {
      const remark = action.widenedTo ? " The column now holds floats." : "";
      return `Filled ${cells} with the ${action.rounded ? "rounded " : ""}${action.method}, ${showCell(action.value)}.${remark}`;
    }
    case "outliers": {
      const fence = (cell: Cell): string => showStatistic(cell, FENCE_DIGITS);
      const outside = `${cells} outside ${fence(action.lower)} to ${fence(action.upper)}`;
      return action.flagColumn ? `Flagged ${outside} in ${action.flagColumn}.` : `Clipped ${outside}.`;
    }
  }
}

export function warningText(warning: WarningEvidence): string {
  switch (warning.kind) {
    case "duplicate-ratio":
      return `${countOf(warning.count, "row")} (${showShare(warning.share)}) ${warning.count === 1 ? "repeats" : "repeat"} another, which is above the \`duplicateThreshold\` of ${showShare(warning.threshold)}.`;
    case "placeholder":
      return `${warning.column} keeps ${labelOf(warning.value)}, found in ${countOf(warning.count, "row")}, which looks like a placeholder. List it in \`missingValues\` to make it null.`;
    case "malformed-rows":
      return `${countOf(warning.short + warning.long, "row")} had too few or too many fields, first on line ${warning.lines[0]}. Short rows end in nulls, and extra fields are in added columns.`;
    case "dataset-files":
      return problemText(warning.problem);
    case "error-cells":
      return `${countOf(warning.count, "cell")} of the sheet showed an error, such as #DIV/0!, and ${warning.count === 1 ? "is" : "are"} null.`;
  }
}

const sizeText = ({ rowCount, columnCount, missing }: TableSize): string =>
  `${countOf(rowCount, "row")}, ${countOf(columnCount, "column")} and ${countOf(missing, "missing cell")}`;

export const auditHeadline = ({ before, after, duplicatesDetected }: Audit): string =>
  `From ${sizeText(before)} to ${sizeText(after)}. Found ${countOf(duplicatesDetected, "duplicate row")}.`;
