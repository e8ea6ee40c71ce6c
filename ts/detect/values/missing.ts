import { byContent, type FrameColumn } from "../../frame/frame.js";
import { whereMissing } from "../../index/select-rows.js";
import type { BarsChart } from "../chart.js";
import { type Draft, defineDetector, type PassContext } from "../detector.js";
import { sumOf } from "../stats/sum-of.js";
import { countOf, rowsOutOf, showList, showShare } from "../wording.js";
import { examplesWhere, rowsWhere, unionOf } from "./rows-where.js";

/** `rows` is the table's row count, and there are no `exceptions`. Placeholders do not count as missing here. */
export interface MissingEvidence {
  /** Missing cells in all the columns. */
  count: number;
  /** Missing cells in each column. */
  counts: number[];
}

/** A card shows less than this well enough. */
const LEAST_SHARE = 0.05;
const FEWEST_CELLS = 3;
/** More columns than this are one finding. */
const MOST_APART = 4;
const MOST_BARS = 16;

function sharesChart(columns: readonly FrameColumn[], rowCount: number): BarsChart {
  const y = { label: "missing", scale: "share" } as const;
  const shown = columns.slice(0, MOST_BARS);
  const values = shown.map(({ raw }) => raw.missing / rowCount);
  return { type: "bars", y, labels: shown.map(({ name }) => name), values };
}

async function draft(columns: FrameColumn[], { frame, runner }: PassContext): Promise<Draft<MissingEvidence>> {
  const counts = columns.map(({ raw }) => raw.missing);
  const share = counts[0] / frame.rowCount;
  return {
    columns,
    severity: share >= 0.5 ? "warning" : "note",
    score: 28 + 32 * share,
    basis: "exact",
    evidence: {
      rows: frame.rowCount,
      exceptions: 0,
      exampleRows: share === 1 ? [] : await examplesWhere([whereMissing(columns[0].raw)], runner),
      count: sumOf(counts),
      counts,
    },
    chart: () => (share === 1 ? undefined : sharesChart(columns, frame.rowCount)),
  };
}

export const missing = defineDetector<"missing", MissingEvidence>({
  id: "missing",
  summary: "Much or all of a column is missing.",
  budget: "quick",
  async run(context) {
    const { columns, rowCount } = context.frame;
    const lacking = columns
      .filter(({ raw }) => raw.missing >= Math.max(rowCount * LEAST_SHARE, Math.min(FEWEST_CELLS, rowCount / 2)))
      .sort((a, b) => b.raw.missing - a.raw.missing || byContent(a, b));
    const empty = lacking.filter(({ raw }) => raw.present === 0);
    const partial = lacking.slice(empty.length);
    const groups = [empty, ...(partial.length > MOST_APART ? [partial] : partial.map((column) => [column]))];
    return { findings: await Promise.all(groups.filter(({ length }) => length).map((group) => draft(group, context))) };
  },
  claim({ columns, evidence: { counts, rows } }) {
    const shares = counts.map((count) => showShare(count / rows));
    if (counts[0] === rows) {
      return `${showList(columns)} ${columns.length > 1 ? "are" : "is"} empty: missing in ${rowsOutOf(rows, rows)}.`;
    }
    if (columns.length === 1) return `${columns[0]} is missing in ${rowsOutOf(counts[0], rows)} (${shares[0]}).`;
    const each = columns.map((name, at) => `${name} (${shares[at]})`);
    return `${countOf(columns.length, "column")} are missing in ${shares.at(-1)} of rows or more: ${showList(each)}.`;
  },
  rows: async ({ columns, runner }) =>
    unionOf(await Promise.all(columns.map(({ raw }) => rowsWhere([whereMissing(raw)], runner)))),
});
