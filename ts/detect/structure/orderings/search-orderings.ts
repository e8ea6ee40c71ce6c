// Pairs of columns of which one never exceeds the other, where that is no mere matter of their scales.
import { byContent, type FrameColumn } from "../../../frame/frame.js";
import { dayLength, isTime } from "../../../frame/time/step.js";
import type { NumberSummary } from "../../../index/column-index.js";
import type { PassContext } from "../../detector.js";
import { beatsChance, logBinomialTail } from "../../stats/tails.js";
import { isMeasure } from "../column-order.js";
import { impliedLinks } from "../implied-links.js";
import { beyond } from "../pass-coverage.js";
import { countOrderings, type OrderingCount } from "../recount/count-orderings.js";
import { type RowSource, sampleNumbers } from "../recount/operand.js";
import type { RecountOptions } from "../recount/tally.js";

export interface Ordering extends Omit<OrderingCount, "pair"> {
  low: FrameColumn;
  high: FrameColumn;
  /** The share of rows that would break it if the two were shuffled. */
  overlap: number;
}

const MOST_COLUMNS = 128;
const MOST_RECOUNTS = 24;
const MOST_EXCEPTION_SHARE = 0.01;
/** The least overlap: of two times, of numbers that sometimes meet, and of numbers that never do. */
const LEAST_OVERLAP = { times: 0.02, meeting: 0.05, apart: 0.25 };
/** Where a difference merely thins out towards zero, about as many rows cross as meet. */
const MEETINGS_PER_EXCEPTION = 8;
const FEWEST_MEETINGS = 2;
/** Columns that are equal more often than this are copies with a few changes. */
const MOST_EQUAL_SHARE = 0.98;

const percentilesOf = ({ usable }: FrameColumn): Float64Array => (usable.numbers as NumberSummary).percentiles;

function overlapOf(low: FrameColumn, high: FrameColumn): number {
  const [lows, highs] = [percentilesOf(low), percentilesOf(high)];
  const ratio = dayLength(high.usable) / dayLength(low.usable);
  let [crossed, below] = [0, 0];
  // The minimum and the maximum may be strays, and are left out.
  for (let at = 1; at < 100; at++) {
    while (below < 99 && highs[below + 1] < lows[at] * ratio) below++;
    crossed += below;
  }
  return crossed / (100 * 100);
}

/** A column that never exceeds another has no larger quartiles. */
function mayPrecede(low: FrameColumn, high: FrameColumn): boolean {
  if (low === high || isTime(low.usable) !== isTime(high.usable)) return false;
  const [lows, highs] = [percentilesOf(low), percentilesOf(high)];
  const [lowDivisor, highDivisor] = [dayLength(low.usable), dayLength(high.usable)];
  return lows[25] / lowDivisor <= highs[75] / highDivisor && lows[99] / lowDivisor > highs[1] / highDivisor;
}

function hasReason({ low, tally: { rows, exceptions }, equal, zeros, overlap }: Ordering, tried: number): boolean {
  if (exceptions > MOST_EXCEPTION_SHARE * rows || equal > MOST_EQUAL_SHARE * rows) return false;
  if (!beatsChance(logBinomialTail(rows - exceptions, rows, 1 - overlap), tried)) return false;
  if (isTime(low.usable)) return overlap >= LEAST_OVERLAP.times && exceptions < (overlap * rows) / 10;
  const meets = equal - zeros >= FEWEST_MEETINGS + MEETINGS_PER_EXCEPTION * exceptions;
  // Where the two overlap so much, their difference is too small beside them to be a coincidence of scales.
  return meets
    ? overlap >= LEAST_OVERLAP.meeting
    : overlap >= LEAST_OVERLAP.apart && (exceptions === 0 || (zeros === 0 && exceptions * 1000 <= rows));
}

/** Leaves out `a <= c` beside `a <= b` and `b <= c`. */
function direct(orderings: Ordering[]): Ordering[] {
  const above = new Map(orderings.map(({ low }) => [low, new Set<FrameColumn>()]));
  for (const { low, high } of orderings) above.get(low)?.add(high);
  return orderings.filter(
    ({ low, high }) => ![...(above.get(low) ?? [])].some((middle) => above.get(middle)?.has(high)),
  );
}

export async function searchOrderings(context: PassContext) {
  const { frame, runner } = context;
  const links = await context.once(impliedLinks);
  const eligible = frame.columns
    .filter((column) => column.usable.numbers && column.usable.distinct > 2)
    .filter((column) => (isMeasure(column) || column.role === "time") && links.representative(column) === column)
    .sort((a, b) => Number(isMeasure(a)) - Number(isMeasure(b)) || byContent(a, b));
  const columns = eligible.slice(0, MOST_COLUMNS);
  const pairsTried = columns.length * (columns.length - 1);
  const pairs = columns.flatMap((low) =>
    columns.filter((high) => mayPrecede(low, high)).map((high) => ({ low, high })),
  );
  const count = async (some: typeof pairs, options?: RecountOptions, source?: RowSource) => {
    const indexes = some.map(({ low, high }) => [low.usable, high.usable] as const);
    const counts = some.length > 0 ? await countOrderings(indexes, runner, options, source) : [];
    return counts.map(({ pair, ...counted }) => {
      const { low, high } = some[pair];
      return { ...counted, low, high, overlap: overlapOf(low, high) };
    });
  };
  const times = columns.filter(({ usable }) => isTime(usable)).length;
  // Times are only compared with times.
  const isReasoned = (ordering: Ordering): boolean =>
    hasReason(ordering, isTime(ordering.low.usable) ? times * (times - 1) : pairsTried);
  const sampled = await count(pairs, { allowed: MOST_EXCEPTION_SHARE * frame.sampleRows.length }, sampleNumbers);
  const promising = direct(sampled.filter(isReasoned))
    .filter(({ low, high }) => !links.explainsPair(low, high))
    .sort((a, b) => b.overlap - a.overlap);
  const counted = await count(promising.slice(0, MOST_RECOUNTS));
  return {
    orderings: counted.filter(isReasoned),
    counts: {
      pairsTried,
      columnsLeftOut: beyond(eligible.length, MOST_COLUMNS),
      recountsLeftOut: beyond(promising.length, MOST_RECOUNTS),
    },
  };
}
