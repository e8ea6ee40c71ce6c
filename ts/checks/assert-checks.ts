// A checks document is read strictly: a misspelt field that was ignored would be a check that always passes.
import { COLUMN_TYPES } from "../column/typed-col.js";
import {
  invalidOption,
  isBoolean,
  isRecord,
  isText,
  listOf,
  numberIn,
  objectOf,
  oneOf,
  type Rule,
  type Rules,
  rule,
  wholeNumberIn,
} from "../errors/option-rules.js";
import { TabsightError } from "../errors/tabsight-error.js";
import { type Step, UNIT_SECONDS } from "../frame/time/step.js";
import { READ_RULES } from "../read/read-options.js";
import { CHECKS_VERSION, type CheckRule, type Checks, type RuleBase, type RuleTerm } from "./checks.js";

type Fields<Kind> = Omit<Extract<CheckRule, { kind: Kind }>, "kind" | keyof RuleBase>;

/** An object that has no other fields than these, and all of them but the optional ones. */
const shape =
  <Shape>(fields: Rules<Shape>, ...optional: string[]): Rule =>
  (value, path) => {
    objectOf(fields)(value, path);
    const absent = Object.keys(fields).find(
      (name) => !optional.includes(name) && Reflect.get(value as object, name) === undefined,
    );
    if (absent) throw new TabsightError("INVALID_CHECKS", `\`${path || "checks"}\` needs \`${absent}\`.`);
  };

const someOf =
  (item: Rule): Rule =>
  (value, path) => {
    listOf(item)(value, path);
    if ((value as unknown[]).length === 0) throw new TabsightError("INVALID_CHECKS", `\`${path}\` is empty.`);
  };

const isNumber = rule("a number", Number.isFinite);
const isCell = rule(
  "text, a number, true or false",
  (value) => ["string", "boolean"].includes(typeof value) || Number.isFinite(value),
);
const isBound = rule(
  "a number, or an ISO 8601 date or datetime",
  (value) => typeof value === "string" || Number.isFinite(value),
);
const names = someOf(isText);
const term = objectOf<RuleTerm>({ weight: isNumber, factors: listOf(isText), previous: isBoolean });
const minutes = wholeNumberIn(0, 1440);

const STEP: Rules<Step> = {
  unit: oneOf([...Object.keys(UNIT_SECONDS), "number"]),
  size: numberIn(1e-9, 1e18),
  weekdays: someOf(wholeNumberIn(1, 7)),
  hours: someOf(shape({ from: minutes, to: minutes })),
};

/** Each kind's fields, and then those of them that are optional. */
const KINDS: { [Kind in CheckRule["kind"]]: [Rules<Fields<Kind>>, ...(keyof Fields<Kind>)[]] } = {
  columns: [
    {
      required: listOf(isText),
      extra: (value, path) => (Array.isArray(value) ? listOf(isText) : isBoolean)(value, path),
    },
    "extra",
  ],
  rows: [{ min: wholeNumberIn(0), max: wholeNumberIn(0) }, "min", "max"],
  type: [{ column: isText, type: oneOf(COLUMN_TYPES.filter((type) => type !== "null" && type !== "other")) }],
  complete: [{ column: isText }],
  range: [{ column: isText, min: isBound, max: isBound }, "min", "max"],
  pattern: [{ column: isText, pattern: isText }],
  values: [{ column: isText, values: someOf(isCell) }],
  key: [{ columns: names }],
  dependency: [{ determinants: names, column: isText }],
  identity: [
    { column: isText, terms: someOf(term), divisor: listOf(term), within: numberIn(0), withinShare: numberIn(0, 1) },
    "divisor",
    "within",
    "withinShare",
  ],
  ordering: [{ low: isText, high: isText }],
  cadence: [
    { time: names, step: shape(STEP, "weekdays", "hours"), entity: listOf(isText), byCalendarDay: isBoolean },
    "entity",
    "byCalendarDay",
  ],
};

const BASE: Rules<RuleBase> = {
  severity: oneOf(["problem", "warning", "note"]),
  tolerance: numberIn(0, 1),
  note: isText,
};

const isRule: Rule = (value, path) => {
  if (!isRecord(value)) throw invalidOption(path, "an object", value);
  oneOf(Object.keys(KINDS))(value.kind, `${path}.kind`);
  const [fields, ...optional] = KINDS[value.kind as CheckRule["kind"]];
  shape<Record<string, unknown>>({ kind: isText, ...fields, ...BASE }, ...optional, ...Object.keys(BASE))(value, path);
  if ("min" in fields && value.min === undefined && value.max === undefined) {
    throw new TabsightError("INVALID_CHECKS", `\`${path}\` needs \`min\` or \`max\`.`);
  }
};

const DOCUMENT: Rules<Checks> = {
  $schema: isText,
  schemaVersion: rule(`${CHECKS_VERSION}; a later one needs a later tabsight`, (value) => value === CHECKS_VERSION),
  read: objectOf(READ_RULES),
  placeholders: listOf(shape({ column: isText, values: listOf(isCell) })),
  rules: someOf(isRule),
};

export function assertChecks(checks: unknown): asserts checks is Checks {
  try {
    if (!isRecord(checks) || checks instanceof Promise) throw invalidOption("checks", "a checks document", checks);
    if ("findings" in checks)
      throw new TabsightError("INVALID_CHECKS", "This is a report. `suggestChecks` makes checks from one.");
    shape(DOCUMENT, "$schema", "read", "placeholders")(checks, "");
  } catch (cause) {
    // The command would take a name in backticks for an option, and show its flag.
    const message = (cause as Error).message.replace("Unknown option", "Unknown field").replaceAll("`", "");
    throw new TabsightError("INVALID_CHECKS", `The checks are not valid. ${message}`, { cause });
  }
}
