import { type ColumnType, isStrCol, type StrCol } from "../../column/typed-col.js";
import { yearPlaceInText } from "../../read/text/parse-column.js";
import type { YearPlace } from "../../read/text/year-place.js";
import type { FirstValue, Reading } from "../kernels.js";
import type { Work, WorkColumn } from "../work.js";
import { type Attempt, attemptCast, Form } from "./attempt.js";

type Target = Reading["target"];

const DECLARED: Partial<Record<ColumnType, [target: Target, leastForm: number]>> = {
  boolean: ["boolean", 0],
  integer: ["integer", 0],
  float: ["number", Form.Float],
  decimal: ["decimal", 0],
  date: ["moment", Form.Days],
  datetime: ["moment", Form.Microseconds],
};

/** In the order in which they are preferred. */
const UNDECLARED: [Target, (value: FirstValue) => boolean][] = [
  ["boolean", ({ isBoolean }) => isBoolean],
  ["number", ({ isNumber }) => isNumber],
  ["moment", ({ isMoment }) => isMoment],
];

/** Below this share of its first values, a column is plain text, and its staying so needs no explanation. */
const LEAST_PROMISING_SHARE = 1 / 4;

/** A text column that may be cast. */
export interface Candidate {
  column: WorkColumn;
  text: StrCol;
  targets: Target[];
  /** The rival reading has a decimal comma, or the day first. Each reading is run once. */
  attempt(target: Target, isRival: boolean, isYearFirst?: boolean): Promise<Attempt>;
  yearPlace(): Promise<YearPlace>;
  /** Whether enough of the values parse. */
  passes(attempt: Attempt): boolean;
}

export const isNumeric = (target: Target): boolean => target !== "boolean" && target !== "moment";

export function candidateOf(column: WorkColumn, { options, runner }: Work): Candidate | undefined {
  const { typed: text, declared, firstValues = [] } = column;
  const { cast = true, castThreshold = 1 } = options;
  const [declaredTarget, leastForm = 0] = (declared && DECLARED[declared]) ?? [];
  if (!isStrCol(text) || firstValues.length === 0 || !(declared ? declaredTarget : cast)) return undefined;

  const promising = UNDECLARED.filter(
    ([, fits]) => castThreshold < 1 || firstValues.filter(fits).length >= firstValues.length * LEAST_PROMISING_SHARE,
  );
  const attempts = new Map<string, Promise<Attempt>>();
  return {
    column,
    text,
    targets: declaredTarget ? [declaredTarget] : promising.map(([target]) => target),
    attempt(target, isRival, isYearFirst = false) {
      const key = `${target} ${isRival} ${isYearFirst}`;
      const reading = { target, hasDecimalComma: isRival, isDayFirst: isRival, isYearFirst };
      if (!attempts.has(key)) attempts.set(key, attemptCast(text, reading, leastForm, runner));
      return attempts.get(key) as Promise<Attempt>;
    },
    yearPlace: () => yearPlaceInText(text, options.read ?? {}, runner),
    passes: ({ parsed, failed }) => parsed > 0 && parsed / (parsed + failed) >= castThreshold,
  };
}
