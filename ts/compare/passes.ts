// The passes of a comparison, in order, each with its coverage.
import type { Coverage } from "../detect/finding.js";
import type { passContext } from "../detect/run-passes.js";
import type { Candidate } from "../report/rank-findings.js";
import type { Call } from "../table/call.js";
import { type Both, mapBoth } from "./both.js";
import type { ChangeContext } from "./change.js";
import { typeChanges } from "./changes/column-retyped.js";
import { duplicateChanges } from "./changes/duplicates-change.js";
import { layoutChanges } from "./changes/layout.js";
import { missingChanges, placeholderChanges } from "./changes/missing-change.js";
import { brokenRules } from "./changes/rule-broken.js";
import { lengthChanges } from "./changes/table-emptied.js";
import type { ColumnPair } from "./column-pair.js";
import { areListed } from "./labels.js";
import type { OpenedTable } from "./open-tables.js";
import type { Matching } from "./pairing/match-columns.js";
import { type Treatment, treatmentOf, valueChanges } from "./value-changes.js";

export interface Setting extends ChangeContext {
  readonly tables: Both<OpenedTable>;
  readonly contexts: Both<ReturnType<typeof passContext>>;
  readonly matching: Matching;
  /** Without those that a hint excludes. */
  readonly pairs: readonly ColumnPair[];
  readonly excluded: ReadonlySet<string>;
  readonly call: Call;
  /** In `performance.now()` time. */
  readonly deadline?: number;
}

export interface PassFindings extends Omit<Coverage, "pass"> {
  found: Candidate[];
}

interface Pass {
  pass: string;
  needsRows?: boolean;
  run(setting: Setting): Promise<PassFindings>;
}

/** Enough to keep the workers busy, and few enough that a page stays responsive. */
const PAIRS_AT_ONCE = 8;

async function overPairs(
  pairs: readonly ColumnPair[],
  { runner }: Setting,
  find: (pair: ColumnPair) => Promise<Candidate[]>,
): Promise<Candidate[]> {
  const found: Candidate[][] = [];
  for (let start = 0; start < pairs.length; start += PAIRS_AT_ONCE) {
    await runner.pause();
    found.push(...(await Promise.all(pairs.slice(start, start + PAIRS_AT_ONCE).map(find))));
  }
  return found.flat();
}

async function columns(setting: Setting): Promise<PassFindings> {
  const { matching, pairs, excluded, tables } = setting;
  const frames = mapBoth(tables, ({ frame }) => frame);
  const unmatched = mapBoth(matching.unmatched, (all) => all.filter(({ name }) => !excluded.has(name)));
  const found = [
    ...lengthChanges(mapBoth(frames, ({ rowCount }) => rowCount)),
    ...layoutChanges({ ...matching, unmatched }, frames.after.rowCount),
    ...(await overPairs(pairs, setting, (pair) => typeChanges(pair, frames, setting))),
  ];
  const { pairsLeftOut, matches } = matching;
  const counts = {
    paired: matches.length,
    dropped: matching.unmatched.before.length,
    added: matching.unmatched.after.length,
  };
  if (pairsLeftOut === 0) return { found, status: "exact", counts };
  const reason = "renamings were looked for only among columns near each other";
  return { found, status: "capped", reason, counts: { ...counts, pairsLeftOut } };
}

async function missingness(setting: Setting): Promise<PassFindings> {
  const { pairs } = setting;
  const placeholders = await overPairs(pairs, setting, (pair) => placeholderChanges(pair, setting));
  const found = [...(await missingChanges(pairs, setting)), ...placeholders];
  return { found, status: "exact", counts: { columns: pairs.length } };
}

const valuesPass = (pass: string, treatment: Treatment, shortfall?: Omit<Coverage, "pass">): Pass => ({
  pass,
  needsRows: true,
  async run(setting) {
    const pairs = setting.pairs.filter((pair) => treatmentOf(pair) === treatment);
    if (pairs.length === 0) return { found: [], status: "not-applicable", reason: "the tables share no such column" };
    const found = await overPairs(pairs, setting, (pair) => valueChanges(pair, setting));
    const unlisted = pairs.filter(({ values }) => !areListed(values));
    const coverage = unlisted.length > 0 && { ...shortfall, columns: unlisted.map(({ after }) => after.name) };
    return { found, status: "exact", counts: { columns: pairs.length }, ...coverage };
  },
});

const SCREENED = { status: "sampled", reason: "screened on a sample, then counted on every row" } as const;

async function duplicates({ contexts, matching: { unmatched } }: Setting): Promise<PassFindings> {
  if (unmatched.before.length > 0) {
    return { found: [], status: "not-applicable", reason: "rows may differ only in a column that was dropped" };
  }
  return { found: await duplicateChanges(contexts), status: "exact" };
}

export const PASSES: readonly Pass[] = [
  { pass: "columns", run: columns },
  { pass: "missingness", needsRows: true, run: missingness },
  valuesPass("labels", "labels"),
  valuesPass("formats", "names", { status: "capped", reason: "only the commonest patterns and values were compared" }),
  valuesPass("numbers", "numbers", SCREENED),
  valuesPass("times", "period", SCREENED),
  { pass: "duplicates", needsRows: true, run: duplicates },
  { pass: "rules", needsRows: true, run: brokenRules },
];
