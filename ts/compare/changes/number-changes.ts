// One finding for a number column: the simplest of a new scale, a new range and a new distribution that explains it.
import { type Cell, cellOfNumber } from "../../column/cell.js";
import type { NumberCol } from "../../column/typed-col.js";
import type { Draft } from "../../detect/detector.js";
import { examplesWhere } from "../../detect/values/rows-where.js";
import { wherePresent } from "../../index/select-rows.js";
import type { Candidate } from "../../report/rank-findings.js";
import { type Both, mapBoth } from "../both.js";
import { aboutValues, type ChangeContext, plainEvidence, shareEvidence } from "../change.js";
import type { ColumnPair } from "../column-pair.js";
import { areListed } from "../labels.js";
import { effectOf, hasRisen, isBeyondChance, isLarge, LEAST_EFFECT, scoreOf, shareOf } from "../shares.js";
import { distributionChange, periodChange, rangeChange } from "./distribution-change.js";
import {
  type CountedInterval,
  countInterval,
  type Interval,
  mostMovedInterval,
  type NumberIndex,
} from "./intervals.js";
import { isLikeNewUnit, scaleChange, scaleFactor } from "./scale-change.js";

/** An end has moved if it did so by this share of the narrower range, or across zero. */
const LEAST_REACH = 0.1;
/** The rows past an end explain a change if they make this much of its effect. */
const LEAST_EXPLAINED = 0.8;
/** With more of the rows past an end than this, the whole distribution has moved. */
const MOST_SHARE_PAST = 0.25;

const cellOf = ({ column }: NumberIndex, value: number): Cell => cellOfNumber(column as NumberCol, value);

const endsOf = (index: NumberIndex): Cell[] => [index.numbers.min, index.numbers.max].map((end) => cellOf(index, end));

/** Everything past the nearer of the two minimums, and of the two maximums, where they lie apart. */
function pastEnds({ before: { numbers: a }, after: { numbers: b } }: Both<NumberIndex>): Interval[] {
  const reach = LEAST_REACH * Math.min(a.max - a.min, b.max - b.min);
  const areApart = (first: number, second: number): boolean =>
    Math.abs(first - second) > reach || first < 0 !== second < 0;
  return [
    ...(areApart(a.min, b.min) ? [{ min: Math.max(a.min, b.min), max: Infinity, not: true }] : []),
    ...(areApart(a.max, b.max) ? [{ min: -Infinity, max: Math.min(a.max, b.max), not: true }] : []),
  ];
}

async function movedEnd(values: Both<NumberIndex>, context: ChangeContext): Promise<CountedInterval | undefined> {
  const counted = await Promise.all(pastEnds(values).map((interval) => countInterval(values, interval, context)));
  // Values past an old end matter however few they are. A tail that is gone must have been sizeable.
  return counted
    .filter(
      ({ shares }) =>
        isBeyondChance(shares, 2 * context.tried) && (hasRisen(shares) || effectOf(shares) >= LEAST_EFFECT),
    )
    .sort((a, b) => effectOf(b.shares) - effectOf(a.shares))[0];
}

async function rangeFinding(
  about: Pick<Draft, "columns" | "basis" | "chart">,
  values: Both<NumberIndex>,
  { min, max, shares }: CountedInterval,
  { runner }: ChangeContext,
): Promise<Candidate> {
  const index = values.after;
  const examples = await examplesWhere([wherePresent(index), { index, min, max, not: true }], runner);
  const end = max === Infinity ? "min" : "max";
  const ends = mapBoth(values, (each) => cellOf(each, each.numbers[end]));
  return rangeChange.found({
    ...about,
    severity: "warning",
    score: scoreOf(effectOf(shares), hasRisen(shares) ? 62 : 52, 84),
    evidence: { ...shareEvidence(shares, examples), end, endBefore: ends.before, endAfter: ends.after },
  });
}

export async function numberChanges(
  pair: ColumnPair,
  values: Both<NumberIndex>,
  context: ChangeContext,
): Promise<Candidate[]> {
  const about = aboutValues(pair);
  const [moved, end] = await Promise.all([mostMovedInterval(values, context), movedEnd(values, context)]);
  const effect = moved ? effectOf(moved.shares) : 0;
  const factor = (moved ?? end) && scaleFactor(values);
  if (factor) {
    const mean = mapBoth(values, ({ numbers }) => numbers.mean);
    const evidence = { ...plainEvidence(values.after.present), factor, mean };
    const basis = areListed(values) ? "exact" : "sampled";
    const [severity, score] = isLikeNewUnit(factor) ? (["problem", 88] as const) : (["warning", 70] as const);
    return [scaleChange.found({ ...about, basis, severity, score, evidence })];
  }
  if (end && effectOf(end.shares) >= LEAST_EXPLAINED * effect) {
    const isTail = Math.max(shareOf(end.shares.before), shareOf(end.shares.after)) <= MOST_SHARE_PAST;
    if (isTail || !moved) return [await rangeFinding(about, values, end, context)];
  }
  if (!moved) return [];
  const medians = mapBoth(values, (index) => cellOf(index, index.numbers.percentiles[50]));
  const evidence = {
    ...shareEvidence(moved.shares),
    min: moved.min === -Infinity ? undefined : cellOf(values.after, moved.min),
    max: cellOf(values.after, moved.max),
    medianBefore: medians.before,
    medianAfter: medians.after,
  };
  const severity = isLarge(effect) ? "warning" : "note";
  return [distributionChange.found({ ...about, severity, score: scoreOf(effect, 42, 74), evidence })];
}

/** A later table is expected to cover a later time, so this is only a note. */
export async function periodChanges(
  pair: ColumnPair,
  values: Both<NumberIndex>,
  context: ChangeContext,
): Promise<Candidate[]> {
  const moved = await mostMovedInterval(values, context);
  if (!moved) return [];
  const medians = mapBoth(values, (index) => cellOf(index, index.numbers.percentiles[50]));
  const evidence = {
    ...plainEvidence(values.after.present),
    span: mapBoth(values, endsOf),
    median: medians,
    sameSpan: pastEnds(values).length === 0,
  };
  return [periodChange.found({ ...aboutValues(pair), severity: "note", score: 34, evidence })];
}
