import type { Frame } from "../../frame/frame.js";
import { scatterChart } from "../column-charts.js";
import { type Draft, defineDetector, type PassResult } from "../detector.js";
import { maskedIn } from "../evidence.js";
import { groupBy } from "../group-by.js";
import { countOf, showList } from "../wording.js";
import { inTableOrder } from "./column-order.js";
import { crossTable } from "./cross-table.js";
import { type Copy, searchRecodings } from "./dependencies/search-recodings.js";
import { searchIdentities } from "./identities/search-identities.js";
import { beyond, screenedCoverage } from "./pass-coverage.js";
import { follows, isCalendar, mutualRules } from "./rules.js";

/** Each later column is one to one with the first, where both are present. `rows` are those of the first two. */
export interface RecodingEvidence {
  /** Every column has the same cells. */
  identical: boolean;
  /** The distinct values of the first column in those rows. */
  levels: number;
  /** Set where some column is missing in some rows. */
  incomplete?: true;
}

const MOST_FINDINGS = 10;

function draft(copies: Copy[], frame: Frame): Draft<RecodingEvidence> {
  const [{ original, column, rows, levels }] = copies.sort((a, b) => a.column.position - b.column.position);
  const identical = copies.every((copy) => copy.identical);
  const members = [original, ...copies.map((copy) => copy.column)];
  const columns = identical || copies.length === 1 ? inTableOrder(members) : members;
  const incomplete = members.some(({ usable }) => usable.missing > 0);
  const areNumbers = original.role === "measure" && column.usable.numbers !== undefined;
  return {
    columns,
    severity: "note",
    score: members.every(isCalendar) && !identical ? 25 : 56 + (identical ? 4 : 0) + Math.min(3, copies.length),
    basis: "exact",
    evidence: {
      rows,
      exceptions: 0,
      exampleRows: [],
      ...maskedIn(columns),
      identical,
      levels,
      ...(incomplete && { incomplete }),
    },
    chart: () => (areNumbers ? scatterChart(frame, original, column) : crossTable(frame, original, column)),
  };
}

export const recoding = defineDetector<"recoding", RecodingEvidence>({
  id: "recoding",
  summary: "Columns are the same variable: identical, or one to one",
  budget: "standard",

  async run(context): Promise<PassResult<RecodingEvidence>> {
    const { copies, pairsTried } = await context.once(searchRecodings);
    const { identities } = await context.once(searchIdentities);
    // A formula says more than "one to one" does.
    const formulas = identities.flatMap(({ columns }) => (columns.length === 2 ? mutualRules(columns) : []));
    const isComputed = ({ column, original }: Copy): boolean =>
      follows({ inputs: [original], output: column }, formulas);
    const groups = groupBy(
      copies.filter((copy) => copy.identical || !isComputed(copy)),
      ({ original }) => original,
    );
    const drafts = groups.map((group) => draft(group, context.frame)).sort((a, b) => b.score - a.score);
    return {
      findings: drafts.slice(0, MOST_FINDINGS),
      coverage: screenedCoverage(context.frame, { pairsTried, findingsLeftOut: beyond(drafts.length, MOST_FINDINGS) }),
    };
  },

  claim({ columns, evidence: { identical, levels, rows, incomplete } }) {
    const all = `all ${countOf(rows, "row")}${incomplete ? " that have them" : ""}`;
    if (identical) return `${showList(columns)} are identical in ${all}.`;
    // `rows` are those of the first two alone.
    const where = incomplete && columns.length > 2 ? "every row that has them" : all;
    return `${showList(columns)} are the same variable: their ${countOf(levels, "value")} match one to one in ${where}.`;
  },
});
