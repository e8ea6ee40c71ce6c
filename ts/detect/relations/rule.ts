import type { FrameColumn } from "../../frame/frame.js";
import { type RowSelection, selectRows } from "../../index/select-rows.js";
import type { Runner } from "../../pool/runner.js";
import { type Draft, defineDetector, notApplicable, type PassContext, type RowsRequest } from "../detector.js";
import { firstExamples, maskedIn } from "../evidence.js";
import { MOST_EXAMPLE_ROWS } from "../finding.js";
import { impliedLinks } from "../structure/implied-links.js";
import { unionOf } from "../values/rows-where.js";
import { countOf, rowsOutOf, showCell, showCount, showList, showShare } from "../wording.js";
import { gridChart } from "./groups.js";
import { tableScreen } from "./pairs/screen.js";
import { againstTheRest, searchCoverage } from "./reporting.js";
import { simpson } from "./simpson.js";
import { type Condition, conditionsOf, levelCondition, rowConditions, showConditions } from "./slices/conditions.js";
import { findContrasts } from "./slices/find-contrasts.js";
import { findRules, LEAST_CONFIDENCE } from "./slices/find-rules.js";
import { type FoldedRules, foldRules, isOneLevel } from "./slices/fold-rules.js";
import { type Slice, variablesIn } from "./slices/search.js";
import { planTasks } from "./tasks.js";
import { columnsOf, isEntity, isMoment, levelShare, levelsOf, variedShare } from "./variables.js";

export interface RuleCase {
  when: Condition[];
  /** Several only where they all hold in the very same rows. */
  gives: Condition[];
  /** The rows that meet `when` and have the first column of `gives`. */
  rows: number;
  /** Those of them with another value there. */
  exceptions: number;
  /** The rows outside `when` that have that value. */
  elsewhere: number;
}

/** `rows` and `exceptions` are the sums over the cases, which share no row. */
export interface RuleEvidence {
  /** Rules between the same columns. */
  cases: RuleCase[];
  /** Of the rows outside the first case's `when`, the share that has what it gives. */
  shareElsewhere: number;
}

const MOST_CONDITIONS = 3;

const MOST_FINDINGS = 6;

/** Up to this share of exceptions, a rule between labels reads as a law that a few rows break by mistake. */
const MOST_SLIP_SHARE = 0.002;

/**
 * A rule is worth saying if it covers this share of the rows over its number of terms, or of those with a rare value.
 */
const LEAST_SHARE_OF_ROWS = 0.03;
const LEAST_SHARE_OF_VARIED_ROWS = 0.25;

/** To say that some rows have so common a value says little. */
const MOST_USUAL_SHARE = 0.85;

function select(
  { when, gives }: Pick<RuleCase, "when" | "gives">,
  columns: readonly FrameColumn[],
  holds: boolean,
  runner: Runner,
  limit?: number,
): Promise<RowSelection> {
  const outcomes = rowConditions(gives, columns);
  const [first] = outcomes;
  // Code 0 is a missing cell, which breaks no rule.
  const broken = [{ ...first, ...("codes" in first && { codes: [0, ...first.codes] }), not: true }];
  return selectRows([...rowConditions(when, columns), ...(holds ? outcomes : broken)], runner, limit);
}

/** Counts a case on every row. Columns that turn out not to share its rows exactly are dropped from it. */
async function recount(
  same: readonly Slice[],
  runner: Runner,
): Promise<{ counted: RuleCase; same: readonly Slice[]; examples: number[][] }> {
  const [{ target, question, terms }] = same;
  const columns = columnsOf([...variablesIn(terms), ...same.map((slice) => slice.target)]);
  const when = conditionsOf(terms, (at) => target.codes[at] === question.level || target.codes[at] === 0);
  const gives = same.map((slice) => levelCondition({ variable: slice.target, code: slice.question.level }));
  const [hits, misses] = await Promise.all(
    [true, false].map((holds) => select({ when, gives }, columns, holds, runner, MOST_EXAMPLE_ROWS)),
  );
  const elsewhere = levelsOf(target).counts[question.level - 1] - hits.count;
  if (same.length > 1 && elsewhere > 0) return recount(same.slice(0, 1), runner);
  const counted = { when, gives, rows: hits.count + misses.count, exceptions: misses.count, elsewhere };
  return { counted, same, examples: [firstExamples(hits.rows), firstExamples(misses.rows)] };
}

async function draftOf(folded: FoldedRules, { runner, frame }: PassContext): Promise<Draft<RuleEvidence>[]> {
  const recounted = await Promise.all(folded.map((same) => recount(same, runner)));
  const kept = recounted.filter(
    ({ counted }) => counted.rows > 0 && counted.exceptions <= counted.rows * (1 - LEAST_CONFIDENCE),
  );
  if (kept.length === 0) return [];
  const cases = kept.map(({ counted }) => counted);
  const [{ same }] = kept;
  const [{ target, question, terms }] = same;
  const columns = columnsOf([...variablesIn(terms), ...same.map((slice) => slice.target)]);
  const [rows, exceptions] = [
    cases.reduce((sum, one) => sum + one.rows, 0),
    cases.reduce((sum, one) => sum + one.exceptions, 0),
  ];
  const shareElsewhere = cases[0].elsewhere / Math.max(1, target.column.usable.present - cases[0].rows);
  const examples = kept.flatMap(({ examples }) => examples[exceptions > 0 ? 1 : 0]).sort((a, b) => a - b);
  const hasSlips =
    exceptions > 0 && exceptions <= rows * MOST_SLIP_SHARE && terms.every(({ relation }) => relation === "=");
  const reach = Math.sqrt((rows / frame.rowCount) * (1 - levelShare(target, question.level)));
  return [
    {
      columns,
      severity: hasSlips ? "warning" : "note",
      score:
        (hasSlips ? 48 : exceptions === 0 ? 34 : 24) +
        16 * reach +
        Math.min(same.length - 1, 5) -
        2 * (terms.length - 1),
      basis: "exact",
      evidence: { rows, exceptions, exampleRows: firstExamples(examples), ...maskedIn(columns), cases, shareElsewhere },
      chart: () =>
        isOneLevel(same[0])
          ? gridChart(terms[0].variable, target, [terms[0].code, question.level])
          : againstTheRest(
              { label: `share where ${showConditions(cases[0].gives)}`, scale: "share" },
              1 - exceptions / rows,
              shareElsewhere,
            ),
    },
  ];
}

async function rowsOf({ columns, evidence, runner }: RowsRequest<RuleEvidence>, holds: boolean): Promise<Uint32Array> {
  const selections = await Promise.all(evidence.cases.map((one) => select(one, columns, holds, runner)));
  return unionOf(selections.map(({ rows }) => rows));
}

/** a is "x", and b and c are "y" */
function showAlike(conditions: readonly Condition[]): string {
  const columnsByValue = new Map<string, string[]>();
  for (const { column, value } of conditions)
    columnsByValue.set(showCell(value), [...(columnsByValue.get(showCell(value)) ?? []), column]);
  const parts = [...columnsByValue].sort(([, a], [, b]) => a.length - b.length);
  return showList(
    parts.map(([value, names]) => `${showList(names, 6)} ${names.length > 1 ? "are" : "is"} ${value}`),
    4,
    "and",
  );
}

/** Whether a rule covers enough, and says more than structure, the calendar, a unit error or a paradox already does. */
async function newsTest(context: PassContext): Promise<(rule: Slice) => boolean> {
  const [implied, { contrasts }] = await Promise.all([context.once(impliedLinks), context.once(findContrasts)]);
  const unitErrors = contrasts
    .filter(({ compared }) => compared.likelyUnitError)
    .map(({ slice }) => columnsOf([slice.target, ...variablesIn(slice.terms)]));
  const explained = [...unitErrors, ...context.found(simpson).map(({ columns }) => columns)];
  const entity = context.frame.columns.filter((column) => isEntity(column, context.frame));
  return ({ target, question, terms, inside }) => {
    const inputs = variablesIn(terms);
    const share = (2 * inside.rows) / target.codes.length;
    const covers =
      share >= Math.min(LEAST_SHARE_OF_ROWS / terms.length, variedShare(target.column) * LEAST_SHARE_OF_VARIED_ROWS);
    const isExplained = explained.some(
      (columns) =>
        columns.includes(target.column) && inputs.some(({ column, grouped }) => !grouped && columns.includes(column)),
    );
    // To tell a panel's entity by the size of its measures is only to say that they differ by it.
    const isBySize = inputs.every(({ grouped }) => !grouped) && implied.explains(target.column, entity);
    const isTrivial =
      !covers ||
      isBySize ||
      levelShare(target, question.level) > MOST_USUAL_SHARE ||
      inputs.every(({ isClock }) => isClock);
    return !isTrivial && !isExplained && !implied.explains(target.column, columnsOf(inputs));
  };
}

export const rule = defineDetector<"rule", RuleEvidence>({
  id: "rule",
  summary: "Where a few conditions hold, a column has one value",
  budget: "standard",
  needs: [simpson],
  cellFields: ["value"],

  async run(context) {
    const plan = await planTasks(
      context,
      ({ grouped, isClock }) => grouped && !isClock,
      (feature) => !isMoment(feature),
    );
    if (plan.tasks.length === 0) return notApplicable("no column of labels with another column to explain it");
    const [{ rules, tested }, isNews] = await Promise.all([
      findRules(context, plan.tasks, MOST_CONDITIONS),
      newsTest(context),
    ]);
    const folded = foldRules(rules.filter(isNews), await context.once(tableScreen));
    const findings = await Promise.all(folded.slice(0, MOST_FINDINGS).map((one) => draftOf(one, context)));
    const counts = { ...plan.counts, rulesTested: tested, findingsLeftOut: folded.length - MOST_FINDINGS };
    return { findings: findings.flat(), coverage: searchCoverage(context, counts) };
  },

  claim({ evidence: { cases, shareElsewhere } }) {
    const [{ when, gives, rows, exceptions, elsewhere }] = cases;
    if (cases.length === 1 && exceptions + elsewhere === 0) {
      if (gives.length > 1)
        return `In the same ${countOf(rows, "row")}, and in no others, ${showAlike([...when, ...gives])}.`;
      return `${showConditions(gives)} exactly when ${showConditions(when)} (${countOf(rows, "row")}).`;
    }
    const counted = (one: RuleCase): string =>
      one.exceptions > 0 && one.exceptions < 10
        ? `all but ${one.exceptions} of ${showCount(one.rows)} rows`
        : rowsOutOf(one.rows - one.exceptions, one.rows);
    const first = `Where ${showConditions(when)}, ${showAlike(gives)} in ${counted(cases[0])}`;
    if (cases.length === 1) return `${first}, against ${showShare(shareElsewhere)} of the rest.`;
    const others = cases
      .slice(1)
      .map((one) => `where it is ${showCell(one.when[0].value)}, ${showCell(one.gives[0].value)} in ${counted(one)}`);
    return `${[first, ...others].join("; ")}.`;
  },

  rows: (request) => rowsOf(request, true),
  exceptions: (request) => rowsOf(request, false),
});

/** The sets of labels that have one level in the very same rows. It needs `rule`. */
export const labelsSharingALevel = (context: PassContext): (readonly FrameColumn[])[] =>
  context.found(rule).flatMap(({ columns, evidence }) => (evidence.cases[0].gives.length > 1 ? [columns] : []));
