import type { FrameColumn } from "../../frame/frame.js";
import { type RowCondition, type RowSelection, selectRows, wherePresent } from "../../index/select-rows.js";
import type { Runner } from "../../pool/runner.js";
import { type Draft, defineDetector, notApplicable, type PassContext, type RowsRequest } from "../detector.js";
import { firstExamples, maskedIn } from "../evidence.js";
import { MOST_EXAMPLE_ROWS } from "../finding.js";
import { impliedLinks } from "../structure/implied-links.js";
import { countOf, rowsOutOf, showCell, showCount, showList, showShare } from "../wording.js";
import { searchCoverage } from "./coverage.js";
import { DisjointSets } from "./disjoint-sets.js";
import { gridChart } from "./groups.js";
import { type Condition, conditionsOf, levelCondition, rowConditions, showConditions } from "./slices/conditions.js";
import { findRules, LEAST_CONFIDENCE } from "./slices/find-rules.js";
import { meanOf, type Slice, variablesIn } from "./slices/search.js";
import { planTasks } from "./tasks.js";
import { columnsOf, levelShare, levelsOf, type Variable } from "./variables.js";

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
const MOST_CASES = 3;
const MOST_FINDINGS = 6;

/** Up to this share of exceptions, a rule between labels reads as a law that a few rows break by mistake. */
const MOST_SLIP_SHARE = 0.002;

/** The slices of one finding: for each case, those with the same rows. */
type Folded = Slice[][];

const isOneLevel = ({ terms }: Slice): boolean => terms.length === 1 && terms[0].relation === "=";

/** Whether a level of one column and a level of the target are the same rows, as far as counts can tell. */
function isTwoWay(slice: Slice): boolean {
  const { target, question, terms, inside } = slice;
  const [{ variable, code, rest }] = terms;
  const isAsLarge =
    isOneLevel(slice) && levelsOf(variable).counts[code - 1] === levelsOf(target).counts[question.level - 1];
  return isAsLarge && inside.sum === inside.rows && rest.sum === 0;
}

/** The rows that a rule gets right and a guess from the other rows would not, less a heavy price for each miss. */
const worth = ({ inside, terms }: Slice): number =>
  (inside.sum - inside.rows * (LEAST_CONFIDENCE - 0.01)) * (1 - Math.max(...terms.map(({ rest }) => meanOf(rest))));

/** Plain rules go first, and a rule is left out once others have tied its columns together. */
function fold(rules: readonly Slice[]): Folded[] {
  const complexity = (slice: Slice): number => (isTwoWay(slice) ? 0 : isOneLevel(slice) ? 1 : 1 + slice.terms.length);
  const tied = new DisjointSets<Variable>();
  const folded: Folded[] = [];
  for (const rule of rules.toSorted((a, b) => complexity(a) - complexity(b) || worth(b) - worth(a))) {
    const { target, terms } = rule;
    const isNew = terms.every(({ variable }) => !tied.joined(variable, target));
    const siblings = folded.filter(
      ([[first]]) => isOneLevel(first) && isOneLevel(rule) && first.terms[0].variable === terms[0].variable,
    );
    const sameRows = siblings.find(
      ([[first]]) => isTwoWay(first) && isTwoWay(rule) && first.terms[0].code === terms[0].code,
    );
    const samePair = siblings.find(([same]) => same.length === 1 && same[0].target === target);
    if (isNew && sameRows) sameRows[0].push(rule);
    else if (samePair && samePair.length < MOST_CASES) samePair.push([rule]);
    else if (
      isNew &&
      !(
        isTwoWay(rule) &&
        folded.some(([same]) => same.some((said) => isTwoWay(said) && said.target === terms[0].variable))
      )
    )
      folded.push([[rule]]);
    else continue;
    tied.join(target, ...variablesIn(terms));
  }
  return folded;
}

function select(
  { when, gives }: Pick<RuleCase, "when" | "gives">,
  columns: readonly FrameColumn[],
  holds: boolean,
  runner: Runner,
  limit?: number,
): Promise<RowSelection> {
  const outcomes = rowConditions(gives, columns);
  const broken: RowCondition[] = [wherePresent(outcomes[0].index), { ...outcomes[0], not: true }];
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

async function draftOf(folded: Folded, { runner, frame }: PassContext): Promise<Draft<RuleEvidence>[]> {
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
          : {
              type: "bars",
              y: { label: `share where ${showConditions(cases[0].gives)}`, scale: "share" },
              labels: ["these rows", "the rest"],
              values: [1 - exceptions / rows, shareElsewhere],
              highlighted: [0],
            },
    },
  ];
}

async function rowsOf({ columns, evidence, runner }: RowsRequest<RuleEvidence>, holds: boolean): Promise<Uint32Array> {
  const selections = await Promise.all(evidence.cases.map((one) => select(one, columns, holds, runner)));
  return Uint32Array.from(selections.flatMap(({ rows }) => Array.from(rows))).sort();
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

export const rule = defineDetector<"rule", RuleEvidence>({
  id: "rule",
  summary: "Where a few conditions hold, a column has one value",
  budget: "standard",
  cellFields: ["value"],

  async run(context) {
    const plan = await planTasks(
      context,
      ({ grouped, isClock }) => grouped && !isClock,
      ({ column }) => column.role !== "time",
    );
    if (plan.tasks.length === 0) return notApplicable("no column of labels with another column to explain it");
    const [{ rules, tested }, implied] = await Promise.all([
      findRules(context, plan.tasks, MOST_CONDITIONS),
      context.once(impliedLinks),
    ]);
    const isNews = ({ target, terms }: Slice): boolean =>
      terms.some(({ variable }) => !variable.isClock) &&
      !implied.explains(target.column, columnsOf(variablesIn(terms)));
    const folded = fold(rules.filter(isNews));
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
