// Which columns carry on from a year or a date: its month, its day, its hour.
import { byContent } from "../frame.js";
import type { UsableColumn } from "./time-axis.js";
import { momentsOf, SPELLINGS, spells, type TimePart } from "./time-parts.js";

/** In rows that are in time order, a part moves one way this often, and starts again otherwise. */
const LEAST_ORDER = 0.85;
const FEWEST_MOVES = 3;
const FEWEST_ROWS_PER_TIME = 1.5;
/** In a leap year, from January. */
const MONTH_LENGTHS = [31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
const MOST_IMPOSSIBLE_DAYS = 0.003;

const codesOf = ({ column }: TimePart): Uint16Array => column.usable.sample.codes;

/** Walks the sample's neighbouring rows that agree on the parts so far. */
function isInOrder(parts: readonly TimePart[], next: TimePart): boolean {
  const [known, codes] = [parts.map(codesOf), codesOf(next)];
  let [rises, falls] = [0, 0];
  for (let at = 1; at < codes.length; at++) {
    if (codes[at] === codes[at - 1] || known.some((part) => part[at] !== part[at - 1])) continue;
    if (codes[at] > codes[at - 1]) rises++;
    else falls++;
  }
  return Math.max(rises, falls) >= Math.max(FEWEST_MOVES, LEAST_ORDER * (rises + falls));
}

/** A column of 1 to 31 that has a 31st of April is no day of the month. */
function hasOnlyRealDays(month: TimePart, day: TimePart): boolean {
  const { levels } = month.column.usable;
  if (!levels) return false;
  const lengths = momentsOf(month, levels).map((moment) => MONTH_LENGTHS[(moment?.months ?? 0) % 12]);
  const [months, days] = [codesOf(month), day.column.usable.sample.values];
  return days.filter((value, at) => value > lengths[months[at] - 1]).length <= MOST_IMPOSSIBLE_DAYS * days.length;
}

function nextPart(
  parts: readonly TimePart[],
  columns: readonly UsableColumn[],
  isHinted: boolean,
): TimePart | undefined {
  const last = parts[parts.length - 1];
  const unused = columns.filter((column) => parts.every((part) => part.column !== column));
  for (const spelling of SPELLINGS.filter(({ after }) => after === last.spelling.gives)) {
    const readable = unused.map((column) => ({ column, spelling })).filter(spells);
    if (isHinted && readable.length > 0) return readable[0];
    const possible = readable
      .filter((part) => part.column.usable.distinct > 1 && (spelling.gives !== "day" || hasOnlyRealDays(last, part)))
      .sort((a, b) => byContent(a.column, b.column));
    const isFull = ({ column }: TimePart): boolean => spelling.isFull?.(column.usable) ?? true;
    const isLikely = (part: TimePart): boolean => isFull(part) || spelling.isLikely?.(part.column.usable) === true;
    const found = possible.find((part) => isLikely(part) && isInOrder(parts, part)) ?? possible.find(isFull);
    if (found) return found;
  }
}

/** The start of a time, with the columns that refine it. Hinted columns need only be readable, and go in their order. */
export function refineTime(start: TimePart, columns: readonly UsableColumn[], isHinted: boolean): TimePart[] {
  const { present, distinct } = start.column.usable;
  const parts = [start];
  if (!isHinted && present < FEWEST_ROWS_PER_TIME * distinct) return parts;
  for (let next = nextPart(parts, columns, isHinted); next; next = nextPart(parts, columns, isHinted)) parts.push(next);
  return parts;
}
