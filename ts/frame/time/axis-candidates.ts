import type { ColumnIndex } from "../../index/column-index.js";
import { indexColumn } from "../../index/index-column.js";
import type { Runner } from "../../pool/runner.js";
import { byContent } from "../frame.js";
import { assembleTime } from "./assemble-time.js";
import { refineTime } from "./refine-time.js";
import { isTime } from "./step.js";
import type { UsableColumn } from "./time-axis.js";
import { SPELLINGS, spells, type TimePart, wholeDays } from "./time-parts.js";

/** Columns that could be the time axis. Indexing them may cost a pass over the rows. */
export interface Candidate {
  columns: UsableColumn[];
  index(sampleRows: Uint32Array, runner: Runner): Promise<ColumnIndex>;
}

/** Unix time from 2001 to 2100, in seconds. */
const [FIRST_UNIX_TIME, LAST_UNIX_TIME] = [1e9, 4.1e9];

/** Looking for the parts of a time takes a look at every column, so only the likeliest starts get one. */
const MOST_REFINED = 12;

const asItIs = (column: UsableColumn): Candidate => ({ columns: [column], index: async () => column.usable });

const assembled = (parts: TimePart[]): Candidate => ({
  columns: parts.map(({ column }) => column),
  index: (sampleRows, runner) => assembleTime(parts, sampleRows, runner),
});

/** Seconds or milliseconds since 1970. Without a hint, only whole minutes in order tell them from ids and amounts. */
function unixTime(column: UsableColumn, isHinted: boolean): Candidate | undefined {
  const { column: stored, numbers, sorted, distinct } = column.usable;
  if (stored.kind !== "I64" || stored.scale !== undefined || stored.masked || !numbers?.step) return;
  const perSecond = [1, 1000].find(
    (per) => numbers.min >= FIRST_UNIX_TIME * per && numbers.max <= LAST_UNIX_TIME * per,
  );
  if (!perSecond) return;
  const isClockwork = sorted && numbers.step.size % (60 * perSecond) === 0 && numbers.step.count >= distinct / 2;
  if (!isHinted && !isClockwork) return;
  const { chunks, starts, storage } = stored;
  const times = { kind: "Datetime", scale: perSecond === 1 ? -6 : -3, zoned: true, chunks, starts, storage } as const;
  return { columns: [column], index: (sampleRows, runner) => indexColumn(times, sampleRows, runner) };
}

function startingAt(column: UsableColumn, columns: readonly UsableColumn[], isHinted: boolean): Candidate | undefined {
  if (isTime(column.usable)) {
    const date = wholeDays(column);
    const parts = date ? refineTime(date, columns, isHinted) : [];
    return parts.length > 1 ? assembled(parts) : asItIs(column);
  }
  const spelling = SPELLINGS.find((spelling) => !spelling.after && spells({ column, spelling }));
  if (!spelling) return unixTime(column, isHinted);
  if (!isHinted && spelling.isFull?.(column.usable) === false) return;
  return assembled(refineTime({ column, spelling }, columns, isHinted));
}

/** Larger is better, the first that differs deciding. */
function merits({ columns }: Candidate): number[] {
  const [{ usable }] = columns;
  const isComplete = usable.missing <= usable.present / 10;
  const isFine = isTime(usable) || columns.length > 1 || !usable.numbers || usable.numbers.min > 9999;
  const levels = columns.reduce((product, column) => product * column.usable.distinct, 1);
  return [isComplete, isFine, usable.sorted !== null, isTime(usable), levels].map(Number);
}

function ranked(candidates: Candidate[]): Candidate[] {
  const meanOf = ({ columns }: Candidate): number => columns[0].usable.numbers?.mean ?? 0;
  return candidates.sort((a, b) => {
    const theirs = merits(b);
    const byMerit = merits(a).reduce((order, merit, position) => order || theirs[position] - merit, 0);
    // Of two times in one row, such as ordered and shipped, the earlier is when the row came about.
    return byMerit || meanOf(a) - meanOf(b) || byContent(a.columns[0], b.columns[0]);
  });
}

/** The ways to read a time from the columns' content, the likeliest axis first. */
export function axisCandidates(columns: readonly UsableColumn[]): Candidate[] {
  const filled = columns.filter(({ usable }) => usable.present > 0 && usable.present >= usable.missing);
  const starts = ranked(filled.flatMap((column) => startingAt(column, [], false) ?? [])).slice(0, MOST_REFINED);
  return ranked(starts.flatMap((start) => startingAt(start.columns[0], filled, false) ?? []));
}

/** The time that these very columns make, if they make one. A column of plain numbers counts periods. */
export function hintedCandidate(columns: readonly UsableColumn[]): Candidate | undefined {
  const readings = columns.flatMap((column) => startingAt(column, columns, true) ?? []);
  const whole = readings.find((candidate) => candidate.columns.length === columns.length);
  return whole ?? (columns.length === 1 && columns[0].usable.numbers ? asItIs(columns[0]) : undefined);
}
