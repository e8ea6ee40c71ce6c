import type { FrameColumn } from "../../frame/frame.js";
import { selectRows, whereMissing, wherePresent } from "../../index/select-rows.js";
import type { Runner } from "../../pool/runner.js";
import { type Draft, defineDetector, type PassContext, type PassResult } from "../detector.js";
import { firstExamples, maskedIn } from "../evidence.js";
import { MOST_EXAMPLE_ROWS } from "../finding.js";
import { countOf, showList, showShare } from "../wording.js";
import { inTableOrder } from "./column-order.js";
import { searchRecodings } from "./dependencies/search-recodings.js";
import { usableIndexes } from "./indexes.js";
import { missingGroups } from "./missingness/missing-groups.js";
import { beyond, screenedCoverage } from "./pass-coverage.js";

/** `rows` is all of them, and `exceptions` are those that lack some of the columns but not all. */
export interface MissingTogetherEvidence {
  /** The rows that lack all of the columns. */
  count: number;
}

const MOST_FINDINGS = 6;
const MOST_BARS = 32;

const allMissing = (columns: readonly FrameColumn[], runner: Runner, limit?: number) =>
  selectRows(usableIndexes(columns).map(whereMissing), runner, limit);

/** A row is mixed exactly when some column differs there from the first. */
async function mixedRows(columns: readonly FrameColumn[], runner: Runner): Promise<Uint32Array> {
  const [first, ...others] = usableIndexes(columns);
  const selections = others.flatMap((other) => [
    selectRows([whereMissing(first), wherePresent(other)], runner),
    selectRows([wherePresent(first), whereMissing(other)], runner),
  ]);
  return Uint32Array.from(new Set((await Promise.all(selections)).flatMap(({ rows }) => Array.from(rows)))).sort();
}

async function draft(group: FrameColumn[], { frame, runner }: PassContext): Promise<Draft<MissingTogetherEvidence>> {
  const columns = inTableOrder(group);
  const { count, rows } = await allMissing(columns, runner, MOST_EXAMPLE_ROWS);
  const mixed = columns.every(({ usable }) => usable.missing === count) ? [] : await mixedRows(columns, runner);
  const exampleRows = firstExamples(mixed.length > 0 ? mixed : rows);
  const shown = columns.slice(0, MOST_BARS - 1);
  return {
    columns,
    severity: "note",
    score: 42 + Math.min(6, columns.length) + (count * 100 >= frame.rowCount ? 4 : 0),
    basis: "exact",
    evidence: { rows: frame.rowCount, exceptions: mixed.length, exampleRows, ...maskedIn(columns), count },
    chart: () => ({
      type: "bars",
      y: { label: "missing rows", scale: "number" },
      labels: [...shown.map(({ name }) => name), "all at once"],
      values: [...shown.map(({ usable }) => usable.missing), count],
      highlighted: [shown.length],
    }),
  };
}

export const missingTogether = defineDetector<"missing-together", MissingTogetherEvidence>({
  id: "missing-together",
  summary: "Columns are missing in the same rows",
  budget: "standard",

  async run(context): Promise<PassResult<MissingTogetherEvidence>> {
    const [search, { originals }] = await Promise.all([context.once(missingGroups), context.once(searchRecodings)]);
    const isOneVariable = (group: FrameColumn[]): boolean =>
      new Set(group.map((column) => originals.get(column) ?? column)).size === 1;
    const groups = search.groups.filter((group) => !isOneVariable(group));
    const cellsOf = (group: FrameColumn[]): number => group.length * group[0].usable.missing;
    const largest = [...groups].sort((a, b) => cellsOf(b) - cellsOf(a)).slice(0, MOST_FINDINGS);
    return {
      findings: await Promise.all(largest.map((group) => draft(group, context))),
      coverage: screenedCoverage(context.frame, {
        ...search.counts,
        findingsLeftOut: beyond(groups.length, MOST_FINDINGS),
      }),
    };
  },

  claim({ columns, evidence: { count, rows, exceptions, masked } }) {
    const state = masked ? "are missing or hold a placeholder" : "are missing";
    const same = `${showList(columns)} ${state} in the same ${countOf(count, "row")} (${showShare(count / rows)})`;
    if (exceptions === 0) return `${same}, and in no other.`;
    const lack = `${countOf(exceptions, "other row")} ${exceptions === 1 ? "lacks" : "lack"}`;
    return `${same}; ${lack} only ${columns.length === 2 ? "one" : "some"} of them.`;
  },

  rows: async ({ columns, runner }) => (await allMissing(columns, runner)).rows,
  exceptions: ({ columns, runner }) => mixedRows(columns, runner),
});
