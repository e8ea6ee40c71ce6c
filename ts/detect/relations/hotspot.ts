import { selectRows } from "../../index/select-rows.js";
import { type Draft, defineDetector, notApplicable, type PassContext, type RowsRequest } from "../detector.js";
import { firstExamples, maskedIn } from "../evidence.js";
import { MOST_EXAMPLE_ROWS } from "../finding.js";
import { impliedLinks } from "../structure/implied-links.js";
import { countOf, showCount, showNumber } from "../wording.js";
import { DisjointSets } from "./disjoint-sets.js";
import { gridChart } from "./groups.js";
import type { PairScore } from "./pairs/score.js";
import { type Screen, screenedStrength, tableScreen } from "./pairs/screen.js";
import { searchCoverage } from "./reporting.js";
import { rule } from "./rule.js";
import { levelSlicesTried, slicesBeyondChance } from "./slices/chance.js";
import { type Condition, levelCondition, rowConditions, showConditions, whereAllPresent } from "./slices/conditions.js";
import {
  meanOf,
  type Part,
  pairScoresOf,
  type Question,
  type Slice,
  searchSlices,
  type Term,
  variablesIn,
} from "./slices/search.js";
import { planTasks } from "./tasks.js";
import { columnsOf, commonLevels, isTwoValued, levelShare, type Variable } from "./variables.js";

/** `rows` counts the rows that have every column. `exceptions` is `count` for an absent combination, and else 0. */
export interface HotspotEvidence {
  effect: "over-full" | "absent";
  levels: Condition[];
  /** The rows that have all of those levels. */
  count: number;
  /** `rows` times each level's share of its own column's present rows. */
  expected: number;
}

const MOST_LEVELS = 24;
const FEWEST_ROWS = 12;
const MOST_FINDINGS = 3;

/** An over-full combination has this many times its expected rows, and these odds against the rest. */
const LEAST_LIFT = 2;
const LEAST_ODDS_RATIO = 4;

/** An absent one has at most this share of its expected rows. */
const MOST_ABSENT_LIFT = 0.02;

/** The combination's share of its two columns' chi squared. Under it they are linked generally: an association. */
const LEAST_SHARE_OF_LINK = 0.7;

/** Two flags linked this strongly are an association, and so is any pair in a combination of three. */
const LINKED = 0.3;

const odds = ({ rows, sum }: Part): number => (sum + 0.5) / (rows - sum + 0.5);

function questionsOf(target: Variable): Question[] {
  return commonLevels(target, MOST_LEVELS).flatMap((level) => {
    const share = levelShare(target, level);
    if (share * target.codes.length < FEWEST_ROWS) return [];
    return [
      { level, sign: 1, bar: share * LEAST_LIFT },
      { level, sign: -1, bar: share * MOST_ABSENT_LIFT * 2 },
    ];
  });
}

function isExtreme({ question, inside, terms }: Slice): boolean {
  if (question.sign < 0) return terms.every(({ rest }) => meanOf(inside) <= meanOf(rest) * MOST_ABSENT_LIFT);
  return inside.sum >= FEWEST_ROWS && terms.every(({ rest }) => odds(inside) >= odds(rest) * LEAST_ODDS_RATIO);
}

/** Whether the combination is the whole story of its columns. */
function standsAlone({ target, inside, terms }: Slice, score: PairScore, screen: Screen): boolean {
  const [{ variable, rest }] = terms;
  if (terms.length > 1) {
    const all = [target, ...variablesIn(terms)];
    return all.every((own, at) => screenedStrength(screen, own, all[(at + 1) % all.length]) < LINKED);
  }
  if (isTwoValued(target) && isTwoValued(variable)) return score.byGroup < LINKED;
  const rows = inside.rows + rest.rows;
  const [share, rate, gap] = [inside.rows / rows, (inside.sum + rest.sum) / rows, meanOf(inside) - meanOf(rest)];
  const whole = score.byGroup * score.byGroup * (Math.min(score.levelsA, score.levelsB) - 1);
  const byChance = ((score.levelsA - 1) * (score.levelsB - 1) - 1) / rows;
  return (gap * gap * share * (1 - share)) / (rate * (1 - rate)) >= (whole - byChance) * LEAST_SHARE_OF_LINK;
}

const levelsIn = ({ target, question, terms }: Slice): Pick<Term, "variable" | "code">[] =>
  [...terms, { variable: target, code: question.level }].sort((a, b) => a.variable.place - b.variable.place);

const shareALevel = (a: Slice, b: Slice): boolean =>
  levelsIn(a).some(({ variable, code }) =>
    levelsIn(b).some((other) => other.variable === variable && other.code === code),
  );

async function draftOf(slice: Slice, { frame, runner }: PassContext): Promise<Draft<HotspotEvidence>[]> {
  const parts = levelsIn(slice);
  const [levels, columns] = [parts.map(levelCondition), parts.map(({ variable }) => variable.column)];
  const gappy = whereAllPresent(columns);
  const [members, rows] = await Promise.all([
    selectRows(rowConditions(levels, columns), runner, MOST_EXAMPLE_ROWS),
    gappy.length > 0 ? selectRows(gappy, runner, 0).then(({ count }) => count) : frame.rowCount,
  ]);
  const { count } = members;
  const expected = parts.reduce((product, { variable, code }) => product * levelShare(variable, code), rows);
  const isAbsent = slice.question.sign < 0;
  if (isAbsent ? count > expected * MOST_ABSENT_LIFT : count < expected * LEAST_LIFT) return [];
  const details = { effect: isAbsent ? "absent" : "over-full", levels, count, expected } as const;
  return [
    {
      columns,
      severity: "note",
      score: (isAbsent ? 26 : 20) + 40 * Math.sqrt(Math.abs(count - expected) / rows),
      basis: "exact",
      evidence: {
        rows,
        exceptions: isAbsent ? count : 0,
        exampleRows: firstExamples(members.rows),
        ...maskedIn(columns),
        ...details,
      },
      chart: () =>
        parts.length === 2
          ? gridChart(
              parts[0].variable,
              parts[1].variable,
              parts.map(({ code }) => code),
            )
          : {
              type: "bars",
              y: { label: "rows", scale: "number" },
              labels: ["found", "expected"],
              values: [count, expected],
              highlighted: [0],
            },
    },
  ];
}

const membersOf = async ({ columns, evidence, runner }: RowsRequest<HotspotEvidence>): Promise<Uint32Array> =>
  (await selectRows(rowConditions(evidence.levels, columns), runner)).rows;

export const hotspot = defineDetector<"hotspot", HotspotEvidence>({
  id: "hotspot",
  summary: "A combination of levels is far over-full, or never occurs",
  budget: "standard",
  needs: [rule],
  cellFields: ["value"],

  async run(context) {
    const isLabel = ({ grouped, isClock }: Variable): boolean => grouped && !isClock;
    const plan = await planTasks(context, isLabel, isLabel);
    if (plan.tasks.length === 0) return notApplicable("no two unrelated columns of labels");
    const tasks = plan.tasks.map((task) => ({ ...task, questions: questionsOf(task.target) }));
    const slices = await searchSlices(context, tasks, { mostConditions: 2, fewestRows: FEWEST_ROWS, holdsOut: false });
    const [screen, implied] = await Promise.all([context.once(tableScreen), context.once(impliedLinks)]);

    const tied = new DisjointSets<unknown>();
    for (const { columns } of context.found(rule)) tied.join(columns[0], ...columns);
    const isNews = ({ target, terms }: Slice): boolean => {
      const all = columnsOf([target, ...variablesIn(terms)]);
      return all.every(
        (own, at) => !tied.joined(own, all[(at + 1) % all.length]) && !implied.explains(own, all.toSpliced(at, 1)),
      );
    };
    const extreme = slices.filter((slice) => isExtreme(slice) && isNews(slice));
    const real = await slicesBeyondChance(context, extreme, levelSlicesTried(tasks));
    const scores = await pairScoresOf(context, real);

    const chosen: Slice[] = [];
    for (const slice of real) {
      if (
        !standsAlone(slice, scores.get(slice) as PairScore, screen) ||
        !isNews(slice) ||
        chosen.some((other) => shareALevel(slice, other))
      )
        continue;
      tied.join(slice.target.column, ...columnsOf(variablesIn(slice.terms)));
      chosen.push(slice);
    }
    const findings = await Promise.all(chosen.slice(0, MOST_FINDINGS).map((slice) => draftOf(slice, context)));
    return {
      findings: findings.flat(),
      coverage: searchCoverage(context, { ...plan.counts, findingsLeftOut: chosen.length - MOST_FINDINGS }),
    };
  },

  claim({ evidence: { effect, levels, count, expected } }) {
    const byChance = `${expected < 10 ? showNumber(expected, 2) : showCount(Math.round(expected))} expected if the columns were unrelated`;
    if (effect === "over-full")
      return `${showConditions(levels)} in ${countOf(count, "row")}, ${showNumber(count / expected, 2)} times the ${byChance}.`;
    return `${showConditions(levels)} in ${count === 0 ? "no row" : `only ${countOf(count, "row")}`}, against ${byChance}.`;
  },

  rows: membersOf,
  exceptions: async (request) => (request.evidence.effect === "absent" ? membersOf(request) : []),
});
