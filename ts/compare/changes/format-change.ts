// Text with too many values to compare one by one: identifiers, names, codes.
import { type Cell, cellAt } from "../../column/cell.js";
import { showCell, showShare } from "../../detect/wording.js";
import type { ColumnIndex } from "../../index/column-index.js";
import type { Candidate } from "../../report/rank-findings.js";
import { type Both, mapBoth } from "../both.js";
import { aboutValues, type ChangeContext, defineChange, type ShareEvidence, shareEvidence } from "../change.js";
import type { ColumnPair } from "../column-pair.js";
import { topCounts } from "../labels.js";
import { effectOf, hasMoved, hasRisen, isLarge, type Share, scoreOf, shareOf } from "../shares.js";

export interface FormatChangeEvidence extends ShareEvidence {
  /** As on a card: a run of capitals is `A`, of other letters `a`, and of digits `9`. Absent for one repeated value. */
  pattern?: Cell;
  example: Cell;
  /** The smaller count is only an upper bound, since that table does not list it among its commonest. */
  bounded?: true;
}

/** Identifiers or other varied text have another pattern, or one value now fills them. */
export const formatChange = defineChange<"format-change", FormatChangeEvidence>({
  id: "format-change",
  cellFields: ["pattern", "example"],
  claim({ columns: [name], evidence }) {
    const { pattern, example, bounded } = evidence;
    const rose = hasRisen(evidence);
    const show = (share: Share, isSmaller: boolean): string =>
      `${bounded && isSmaller && share.count > 0 ? "at most " : ""}${showShare(shareOf(share))}`;
    return (
      `${name} ${pattern === undefined ? "is" : "is written like"} ${showCell(example)} in ` +
      `${show(evidence.after, !rose)} of rows, ${rose ? "up" : "down"} from ${show(evidence.before, rose)}.`
    );
  },
});

interface Moved {
  key: Cell;
  shares: Both<Share>;
  bounded?: true;
}

/** An index lists only its commonest patterns and values. One that is not listed has at most as many rows as the last. */
function mostMoved(values: Both<ColumnIndex>, counts: Both<Map<Cell, number>>, tried: number): Moved | undefined {
  const unlisted = mapBoth(counts, (listed, side) => {
    const rest = [...listed.values()].reduce((rows, count) => rows - count, values[side].present);
    return Math.min(rest, ...listed.values());
  });
  const keys = [...new Set([...counts.after.keys(), ...counts.before.keys()])];
  const all = keys.flatMap((key): Moved[] => {
    const shares = mapBoth(values, ({ present }, side) => ({
      count: counts[side].get(key) ?? unlisted[side],
      of: present,
    }));
    const [larger, smaller] = hasRisen(shares) ? [counts.after, counts.before] : [counts.before, counts.after];
    if (!larger.has(key) || !hasMoved(shares, tried * keys.length)) return [];
    return [smaller.has(key) ? { key, shares } : { key, shares, bounded: true }];
  });
  // What is new says more than what it replaced.
  return all.sort(
    (a, b) => Number(hasRisen(b.shares)) - Number(hasRisen(a.shares)) || effectOf(b.shares) - effectOf(a.shares),
  )[0];
}

export function formatChanges(pair: ColumnPair, { tried }: ChangeContext): Candidate[] {
  const { values } = pair;
  const patterns = mapBoth(values, ({ text }) => text?.patterns ?? []);
  const counts = mapBoth(
    patterns,
    (listed) => new Map<Cell, number>(listed.map(({ pattern, count }) => [pattern, count])),
  );
  const value = mostMoved(values, mapBoth(values, topCounts), tried);
  const moved = value ?? mostMoved(values, counts, tried);
  if (!moved) return [];
  const { key, shares, bounded } = moved;
  const side = hasRisen(shares) ? "after" : "before";
  const row = value ? undefined : patterns[side].find(({ pattern }) => pattern === key)?.firstRow;
  const shown = row === undefined ? { example: key } : { pattern: key, example: cellAt(values[side].column, row) };
  const effect = effectOf(shares);
  const evidence = { ...shareEvidence(shares, side === "after" && row !== undefined ? [row] : []), ...shown, bounded };
  const severity = isLarge(effect) ? "warning" : "note";
  return [formatChange.found({ ...aboutValues(pair), severity, score: scoreOf(effect, 40, 80), evidence })];
}
