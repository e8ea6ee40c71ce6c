// Groups of columns that are missing in the same rows, or all but. The index's bands and the sample rule out most pairs.
import { byContent, type Frame, type FrameColumn } from "../../../frame/frame.js";
import type { ColumnIndex } from "../../../index/column-index.js";
import { selectRows, whereMissing } from "../../../index/select-rows.js";
import type { PassContext } from "../../detector.js";
import { logChoose } from "../../stats/gamma.js";
import { beatsChance, logOverlapTail } from "../../stats/tails.js";
import { pairsOf } from "../collisions.js";

/** Of the rarer of missing and present, the share of rows in which two columns may differ. */
const MOST_DIFFERING_SHARE = 0.05;
/** The sample may hold more than its share of the differing rows. */
const SPARE_SAMPLED_ROWS = 2;
const MOST_RECOUNTS = 400;

export const isPartlyMissing = ({ usable }: FrameColumn): boolean => usable.missing > 0 && usable.present > 0;

const allowedDifferences = ({ missing, present }: ColumnIndex): number =>
  Math.floor(MOST_DIFFERING_SHARE * Math.min(missing, present));

function mayMatch(a: ColumnIndex, b: ColumnIndex, { rowCount, sampleRows }: Frame): boolean {
  const allowed = allowedDifferences(a);
  let differences = 0;
  for (let band = 0; band < a.missingBands.length && differences <= allowed; band++) {
    differences += Math.abs(a.missingBands[band] - b.missingBands[band]);
  }
  if (differences > allowed) return false;
  let spare = Math.min(allowed, SPARE_SAMPLED_ROWS + (2 * allowed * sampleRows.length) / rowCount);
  for (let at = 0; at < sampleRows.length && spare >= 0; at++) {
    if ((a.sample.codes[at] === 0) !== (b.sample.codes[at] === 0)) spare--;
  }
  return spare >= 0;
}

/** Those of the likely columns that match the seed, if together they do so beyond chance. */
async function matching(seed: ColumnIndex, likely: FrameColumn[], columnCount: number, { frame, runner }: PassContext) {
  const recounts = likely.map(async (column) => {
    const { missing } = column.usable;
    const { count } = await selectRows([whereMissing(seed), whereMissing(column.usable)], runner, 0);
    const isClose = seed.missing + missing - 2 * count <= allowedDifferences(seed);
    return isClose ? [{ column, logTail: logOverlapTail(count, seed.missing, missing, frame.rowCount) }] : [];
  });
  const close = (await Promise.all(recounts)).flat();
  const logTail = close.reduce((sum, match) => sum + match.logTail, logChoose(columnCount, close.length + 1));
  return beatsChance(logTail, 1) ? close.map(({ column }) => column) : [];
}

/** Each group starts with its most complete column. Ask for it through `context.once`. */
export async function missingGroups(context: PassContext) {
  const { frame, runner } = context;
  // A totals row is masked in every column, which is no pattern.
  const columns = frame.columns.filter(
    (column) => isPartlyMissing(column) && !(frame.totals && column.usable.missing === 1),
  );
  columns.sort((a, b) => a.usable.missing - b.usable.missing || byContent(a, b));
  const counts = { pairsTried: pairsOf(columns.length), recountsLeftOut: 0 };
  const missing = columns.map(({ usable }) => usable.missing);
  const signatures = columns.map(({ usable }) =>
    usable.missingBands.reduce((hash, count) => Math.imul(hash, 31) + count, 0),
  );
  const grouped = new Set<FrameColumn>();
  const groups: FrameColumn[][] = [];
  let recounts = 0;
  for (const [at, seed] of columns.entries()) {
    if (grouped.has(seed)) continue;
    const mostMissing = seed.usable.missing + allowedDifferences(seed.usable);
    const likely: FrameColumn[] = [];
    const mustBeEqual = mostMissing === seed.usable.missing;
    for (let next = at + 1; missing[next] <= mostMissing; next++) {
      if (mustBeEqual && signatures[next] !== signatures[at]) continue;
      if (mayMatch(seed.usable, columns[next].usable, frame) && !grouped.has(columns[next])) likely.push(columns[next]);
    }
    await runner.pause();
    if (likely.length === 0) continue;
    if (recounts >= MOST_RECOUNTS) {
      counts.recountsLeftOut += likely.length;
      continue;
    }
    recounts += likely.length;
    const members = await matching(seed.usable, likely, columns.length, context);
    for (const member of members) grouped.add(member);
    if (members.length > 0) groups.push([seed, ...members]);
  }
  return { groups, counts };
}
