import type { Frame } from "../../frame/frame.js";
import { type Draft, defineDetector, type PassResult } from "../detector.js";
import { maskedIn } from "../evidence.js";
import { groupBy } from "../group-by.js";
import { countOf, showCount, showList } from "../wording.js";
import { inTableOrder } from "./column-order.js";
import { crossTable } from "./cross-table.js";
import { hierarchies } from "./dependencies/hierarchies.js";
import { type Dependency, searchDependencies } from "./dependencies/search-dependencies.js";
import { usableIndexes } from "./indexes.js";
import { beyond, screenedCoverage } from "./pass-coverage.js";
import { countDependencies } from "./recount/count-dependencies.js";
import { talliedEvidence } from "./recount/tally.js";
import { isCalendar } from "./rules.js";

/** Columns are given by their position in the finding's `columns`. */
export interface DependencyLink {
  determinants: number[];
  dependent: number;
  /** The rows in which all of these columns are present. */
  rows: number;
  /** The distinct combinations of the determinants in those rows. */
  groups: number;
}

/**
 * `rows` and `exceptions` are those of the first link. An exception differs from the commonest value among the rows
 * with the same determinants. Where there are several links, all are exact.
 */
export interface DependencyEvidence {
  links: DependencyLink[];
}

const MOST_FINDINGS = 8;

function scoreOf([first, ...rest]: Dependency[], rowCount: number): number {
  // Few exceptions in a large table are errors, where one row in a hundred may be the way things are.
  if (first.tally.exceptions > 0) return first.tally.exceptions * 500 <= first.tally.rows ? 64 : 54;
  if (first.inputs.every(isCalendar)) return 36;
  // A rule that most rows could not have broken says little.
  const isThin = 2 * (first.tally.rows - first.groups) < rowCount;
  return 48 + Math.min(6, 2 * rest.length) - 3 * (first.inputs.length - 1) - (isThin ? 16 : 0);
}

function draft(tree: Dependency[], frame: Frame): Draft<DependencyEvidence> {
  const [first] = tree;
  const columns = [...new Set([...inTableOrder(first.inputs), ...tree.map(({ output }) => output)])];
  const links = tree.map(({ inputs, output, tally, groups }) => ({
    determinants: inputs.map((input) => columns.indexOf(input)).sort((a, b) => a - b),
    dependent: columns.indexOf(output),
    rows: tally.rows,
    groups,
  }));
  return {
    columns,
    severity: first.tally.exceptions > 0 ? "warning" : "note",
    score: scoreOf(tree, frame.rowCount),
    basis: "exact",
    evidence: { ...talliedEvidence(first.tally), ...maskedIn(columns), links },
    chart: () => (first.inputs.length === 1 ? crossTable(frame, first.inputs[0], first.output) : undefined),
  };
}

export const dependency = defineDetector<"dependency", DependencyEvidence>({
  id: "dependency",
  summary: "One to three columns fix another, exactly or with a few exceptions",
  budget: "standard",

  async run(context): Promise<PassResult<DependencyEvidence>> {
    const { dependencies, counts } = await context.once(searchDependencies);
    const drafts = hierarchies(dependencies).map((tree) => draft(tree, context.frame));
    return {
      findings: drafts.sort((a, b) => b.score - a.score).slice(0, MOST_FINDINGS),
      coverage: screenedCoverage(context.frame, { ...counts, findingsLeftOut: beyond(drafts.length, MOST_FINDINGS) }),
    };
  },

  claim({ columns, evidence: { links, rows, exceptions } }) {
    const steps = groupBy(links, ({ determinants }) => String(determinants)).map((shared) => {
      const inputs = shared[0].determinants.map((at) => columns[at]);
      const outputs = showList(
        shared.map(({ dependent }) => columns[dependent]),
        7,
      );
      return `${showList(inputs)} ${inputs.length > 1 ? "together fix" : "fixes"} ${outputs}`;
    });
    if (exceptions > 0) return `${steps[0]} in all but ${showCount(exceptions)} of ${countOf(rows, "row")}.`;
    const [{ groups, determinants }] = links;
    const among =
      determinants.length > 1 ? `their ${countOf(groups, "combination")}` : `its ${countOf(groups, "value")}`;
    const below = steps.length > 1 ? `; in turn, ${showList(steps.slice(1), 4)}` : "";
    return `${steps[0]}, with no exception among ${among} in ${countOf(rows, "row")}${below}.`;
  },

  async exceptions({ columns, evidence, runner }) {
    const [{ determinants, dependent }] = evidence.links;
    const indexes = usableIndexes(columns);
    const inputs = determinants.map((at) => indexes[at]);
    const [{ tally }] = await countDependencies(inputs, [indexes[dependent]], runner, { limit: Infinity });
    return tally.exceptionRows;
  },
});
