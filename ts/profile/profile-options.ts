import { BUDGETS, type Budget, type Detector } from "../detect/detector.js";
import {
  isBoolean,
  isRecord,
  isText,
  listOf,
  numberIn,
  objectOf,
  oneOf,
  type Rule,
  type Rules,
  recordOf,
  rule,
} from "../errors/option-rules.js";
import { columnPosition } from "../errors/unknown-name.js";
import { type Hints, ROLES } from "../frame/frame.js";
import { SOURCE_RULES, type SourceOptions } from "../table/source-options.js";

export interface ProfileOptions extends SourceOptions {
  /** `standard` by default. */
  budget?: Budget;
  /** The outcome column. */
  target?: string;
  /** Ids from `availableDetectors()`, and detectors of your own. They replace the budget's set. */
  detectors?: readonly (string | Detector)[];
  hints?: Hints;
  /** Leaves every cell value out of the report. */
  redact?: boolean;
  /** Passes that have not started this long after the call began are skipped. */
  deadlineSeconds?: number;
}

const isNames: Rule = (value, path) => (Array.isArray(value) ? listOf(isText) : isText)(value, path);

const isDetector = (value: unknown): boolean =>
  isRecord(value) && typeof value.id === "string" && [value.run, value.claim].every((f) => typeof f === "function");

export const PROFILE_RULES: Rules<ProfileOptions> = {
  ...SOURCE_RULES,
  budget: oneOf(BUDGETS),
  target: isText,
  detectors: listOf(
    rule(
      "an id, or a detector with `id`, `run` and `claim`",
      (value) => typeof value === "string" || isDetector(value),
    ),
  ),
  hints: objectOf<Hints>({ roles: recordOf(oneOf(ROLES)), time: isNames, entity: isNames, exclude: listOf(isText) }),
  redact: isBoolean,
  deadlineSeconds: numberIn(0),
};

/** Throws if the options name a column that the table lacks. */
export function checkColumnNames({ target, hints = {} }: ProfileOptions, names: readonly string[]): void {
  if (target !== undefined) columnPosition(target, names, "target");
  for (const [hint, given] of Object.entries({ ...hints, roles: Object.keys(hints.roles ?? {}) })) {
    for (const name of [given ?? []].flat()) columnPosition(name, names, `hints.${hint}`);
  }
}
