import type { Cell } from "../../column/cell.js";
import { examplesWhere } from "../../detect/values/rows-where.js";
import { showCell, showList } from "../../detect/wording.js";
import { whereMissing, wherePresent } from "../../index/select-rows.js";
import type { Candidate } from "../../report/rank-findings.js";
import { type Both, mapBoth } from "../both.js";
import { type ChangeContext, defineChange, examplesOf, type ShareEvidence, shareEvidence } from "../change.js";
import type { ColumnPair } from "../column-pair.js";
import { effectOf, hasRisen, isBeyondChance, isLarge, LEAST_EFFECT, type Share, scoreOf, showMove } from "../shares.js";

/** More or fewer cells are missing. */
export const missingChange = defineChange<"missing-change", ShareEvidence>({
  id: "missing-change",
  claim({ columns, evidence }) {
    const subject = columns.length > 1 ? `${showList(columns)} are each` : `${columns[0]} is`;
    return `${subject} missing in ${showMove(evidence, "rows")}.`;
  },
});

export interface PlaceholderChangeEvidence extends ShareEvidence {
  /** The placeholders of the table that has more of them. */
  values: Cell[];
}

/** More or fewer cells hold a value that stands for "missing", such as -999. */
export const placeholderChange = defineChange<"placeholder-change", PlaceholderChangeEvidence>({
  id: "placeholder-change",
  cellFields: ["values"],
  claim: ({ columns: [name], evidence }) =>
    `${name} has the placeholder ${showList(evidence.values.map(showCell), 3, "or")} in ${showMove(evidence, "rows")}.`,
});

/** The first missing cells of a complete column matter, however few. */
const matters = (shares: Both<Share>, { tried }: ChangeContext): boolean =>
  (shares.before.count === 0 || effectOf(shares) >= LEAST_EFFECT) && isBeyondChance(shares, tried);

function weightOf(shares: Both<Share>): Pick<Candidate["draft"], "severity" | "score" | "basis"> {
  const effect = effectOf(shares);
  if (!hasRisen(shares)) return { severity: "note", score: scoreOf(effect, 36, 56), basis: "exact" };
  return { severity: isLarge(effect) ? "problem" : "warning", score: scoreOf(effect, 64, 90), basis: "exact" };
}

/** Columns with the same counts make one finding. */
export function missingChanges(pairs: readonly ColumnPair[], context: ChangeContext): Promise<Candidate[]> {
  const groups = new Map<string, { shares: Both<Share>; columns: ColumnPair["after"][] }>();
  for (const pair of pairs) {
    const shares = mapBoth(pair, ({ raw }) => ({ count: raw.missing, of: raw.missing + raw.present }));
    if (!matters(shares, context)) continue;
    const key = `${shares.before.count} ${shares.after.count}`;
    const group = groups.get(key) ?? { shares, columns: [] };
    group.columns.push(pair.after);
    groups.set(key, group);
  }
  return Promise.all(
    Array.from(groups.values(), async ({ shares, columns }) => {
      const examples = hasRisen(shares) ? await examplesOf(whereMissing(columns[0].raw), context) : [];
      return missingChange.found({ columns, ...weightOf(shares), evidence: shareEvidence(shares, examples) });
    }),
  );
}

export async function placeholderChanges(pair: ColumnPair, context: ChangeContext): Promise<Candidate[]> {
  const shares = mapBoth(pair, ({ raw, usable, placeholders }, side) => ({
    count: placeholders.reduce((rows, { count }) => rows + count, pair.values[side].missing - usable.missing),
    of: raw.missing + raw.present,
  }));
  if (!matters(shares, context)) return [];
  const { before, after } = pair;
  const likeliest = hasRisen(shares) ? [after, before] : [before, after];
  const values = likeliest.find(({ placeholders }) => placeholders.length > 0)?.placeholders.map(({ value }) => value);
  const isMasked = [wherePresent(after.raw), whereMissing(pair.values.after)];
  const examples = hasRisen(shares) ? await examplesWhere(isMasked, context.runner) : [];
  const evidence = { ...shareEvidence(shares, examples), values: values ?? [] };
  return [placeholderChange.found({ columns: [after], ...weightOf(shares), evidence })];
}
