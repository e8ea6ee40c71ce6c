// Trimming, missing values and case: three steps, which one kernel takes in turn.
import { isStrCol } from "../../column/typed-col.js";
import type { CleanAction, NulledValue, TextAction } from "../audit/audit.js";
import { examplesOf } from "../audit/cell-records.js";
import type { Changes, ScrubRules } from "../kernels.js";
import { mapColumns, type Outcome, type Work, type WorkColumn, withValues } from "../work.js";
import { findLabels, wordsOf } from "./labels.js";
import { missingActions, nullTypedValues } from "./null-values.js";
import { type Scrubbed, scrubColumn } from "./scrub-column.js";

function rulesFor({ spellings }: WorkColumn, { options, source }: Work): ScrubRules {
  const isOn = options.missingValues !== false;
  return {
    trims: options.trim !== false,
    takesBlank: isOn,
    takesUsual: isOn && spellings?.length !== 0,
    own: spellings ?? [],
    labels: [],
    hasDecimalComma: source.read.decimal === ",",
    stringCase: options.stringCase,
  };
}

function outcomeOf(column: WorkColumn, scrubbed: Scrubbed, labels: readonly NulledValue[]): Outcome {
  const { typed, trimmed, originals, recased, firstValues } = scrubbed;
  const rewrite = (step: TextAction["step"], { count, examples }: Changes): TextAction[] =>
    count > 0 ? [{ step, column: column.name, count, examples: examplesOf(examples) }] : [];
  const changes = [
    ...rewrite("trim", trimmed),
    ...missingActions(column, originals),
    ...rewrite("stringCase", recased),
  ];
  const kept = labels.map(
    ({ value, rows }): CleanAction => ({
      step: "missingValues",
      column: column.name,
      count: 0,
      reason: "label",
      value,
      row: rows[0],
      cells: rows.length,
    }),
  );
  return {
    column: { ...(changes.length > 0 ? withValues(column, typed) : column), firstValues },
    actions: [...changes, ...kept],
  };
}

export async function scrubText(work: Work): Promise<Work> {
  const { runner } = work;
  const texts = work.columns.flatMap((column) =>
    isStrCol(column.typed) && !column.isPreserved
      ? [{ column, typed: column.typed, rules: rulesFor(column, work) }]
      : [],
  );
  const trials = await Promise.all(
    texts.map(async (text) => ({ ...text, scrubbed: await scrubColumn(text.typed, text.rules, runner) })),
  );
  const usual = trials.filter(({ column, rules }) => rules.takesUsual && !column.spellings);
  const labelsOf = new Map((await findLabels(usual, runner)).map((labels, at) => [usual[at].column, labels]));
  const trialOf = new Map(trials.map((trial) => [trial.column, trial]));

  return mapColumns(work, async (column) => {
    const [trial, labels = []] = [trialOf.get(column), labelsOf.get(column)];
    if (!trial) return nullTypedValues(column, work);
    // Among words, the user's spellings replace the usual ones. Among numbers or dates, those can mean nothing else.
    const isOwnOnly =
      column.spellings && (trial.scrubbed.firstValues.length === 0 || wordsOf(trial.scrubbed).length > 0);
    if (!isOwnOnly && labels.length === 0) return outcomeOf(column, trial.scrubbed, labels);
    const rules = { ...trial.rules, takesUsual: !isOwnOnly, labels: labels.map(({ value }) => String(value)) };
    return outcomeOf(column, await scrubColumn(trial.typed, rules, runner), labels);
  });
}
