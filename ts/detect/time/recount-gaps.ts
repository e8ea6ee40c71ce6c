import type { Codes } from "../../column/chunk.js";
import { openSlots, weekOrigin } from "../../frame/time/schedule.js";
import { DAY, type Step, widthOf } from "../../frame/time/step.js";
import type { Span } from "../../frame/time/time-axis.js";
import type { ColumnIndex, Levels } from "../../index/column-index.js";
import { defineKernel } from "../../pool/kernel.js";
import type { Runner } from "../../pool/runner.js";
import { binPeriods, edgesOf, numbersOf } from "./periods.js";

export interface GapQuery {
  /** Of dates, datetimes or, for a step whose unit is `number`, plain numbers. */
  time: ColumnIndex;
  step: Step;
  /** Each entity is counted between its own first and last time. */
  entity?: readonly ColumnIndex[];
  /** Times outside it are ignored. By default, none is. */
  span?: Span;
  /** For the times of events: each counts as the start of its calendar day. */
  byCalendarDay?: boolean;
}

/** The first four lists hold one item per gap, in the order in which the gaps end. */
export interface Gaps {
  /** The times on either side. */
  after: Float64Array;
  before: Float64Array;
  /** In periods. */
  lengths: Float64Array;
  /** The row with which the series resumes. */
  rows: Uint32Array;
  /** Positions of the 50 longest gaps, longest first. */
  longest: Uint32Array;
  absent: number;
  /** Distinct pairs of entity and time. */
  present: number;
  entitiesWithGaps: number;
  /** A row of each of the 50 entities that lack most periods, and how many each lacks. */
  worstRows: Uint32Array;
  worstAbsent: Float64Array;
}

interface GapRequest extends Span {
  stamps: Float64Array;
  stampRows: Uint32Array;
  grid: { width: number; open: Uint8Array; origin: number };
  times?: Codes;
  entity: Codes[];
}

const countGaps = defineKernel<GapRequest, Gaps>("count_gaps");

/** Every calendar day of the span, the empty ones too, and each row's. */
async function calendarDays(time: ColumnIndex, span: Span, runner: Runner): Promise<[Levels, Codes]> {
  const edges = edgesOf(DAY, span, time);
  const { periods, counts, firstRows } = await runner.run(binPeriods, { times: numbersOf(time), edges });
  return [{ values: edges.subarray(0, -1), counts, firstRows }, periods];
}

/** The times that have rows. */
export function occupied({ values, counts, firstRows }: Levels): Levels {
  const hasRows = (_: number, position: number): boolean => counts[position] > 0;
  return { values: values.filter(hasRows), counts: counts.filter(hasRows), firstRows: firstRows.filter(hasRows) };
}

/** The times that have rows, with their counts. */
export async function presentTimes(query: Omit<GapQuery, "step">, runner: Runner): Promise<Levels> {
  const { time, byCalendarDay } = query;
  return byCalendarDay ? occupied((await calendarDays(time, spanOf(query), runner))[0]) : time.allLevels();
}

const spanOf = ({ time: { numbers }, span }: Omit<GapQuery, "step">): Span =>
  span ?? { from: numbers?.min ?? 0, to: numbers?.max ?? 0 };

/**
 * Counts, on all rows, the expected periods that are absent between neighbouring times. A distance is rounded to whole
 * steps, with months and years at their mean lengths. Pass `present` if `presentTimes` has already been asked.
 */
export async function recountGaps(query: GapQuery, runner: Runner, present?: Levels): Promise<Gaps> {
  const { time, step, entity = [], byCalendarDay } = query;
  const span = spanOf(query);
  const coded = async (): Promise<[Levels, Codes?]> => {
    if (entity.length === 0) return [present ?? (await presentTimes(query, runner))];
    return byCalendarDay ? calendarDays(time, span, runner) : Promise.all([time.allLevels(), time.codes()]);
  };
  const [[{ values, firstRows }, times], codes] = await Promise.all([
    coded(),
    Promise.all(entity.map((index) => index.codes())),
  ]);
  return runner.run(countGaps, {
    stamps: values,
    stampRows: firstRows,
    from: byCalendarDay ? -Infinity : span.from,
    to: span.to,
    grid: { width: widthOf(step, time), open: openSlots(step), origin: weekOrigin(step, time) },
    times,
    entity: codes,
  });
}
