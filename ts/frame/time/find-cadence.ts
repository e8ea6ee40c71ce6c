import { lastAtMost } from "../../column/chunked.js";
import type { ColumnIndex, NumberSummary } from "../../index/column-index.js";
import { defineKernel } from "../../pool/kernel.js";
import type { Runner } from "../../pool/runner.js";
import { measureStep } from "./measure-step.js";
import { withSchedule } from "./schedule.js";
import { isSameStep } from "./step.js";
import type { Span, Stretch } from "./time-axis.js";

/** Strays are at most this share of the distinct values, or a single one, and this many spans of the rest away. */
const MOST_STRAY_SHARE = 0.02;
const STRAY_DISTANCE = 3;
/** A step that changes more often than this is irregular. */
const MOST_STRETCHES = 6;
const MOST_CHANGES_TRIED = 64;

const stepChanges = defineKernel<{ stamps: Float64Array }, Uint32Array>("step_changes");

/** The span of the values without a few far ones, such as a mistyped year, which would otherwise open a huge gap. */
export function bodySpan(index: ColumnIndex): Span {
  const { lowest, highest, min, max } = index.numbers as NumberSummary;
  const [low, high] = [lowest.values, highest.values.slice().reverse()];
  const most = Math.min(low.length - 1, Math.max(1, Math.floor(MOST_STRAY_SHARE * index.distinct)));
  if (low.length < 5) return { from: min, to: max };
  const far = STRAY_DISTANCE * (high[most] - low[most]);
  const innermost = (ends: Float64Array): number => {
    let kept = most;
    while (kept > 0 && Math.abs(ends[kept] - ends[kept - 1]) <= far) kept--;
    return ends[kept];
  };
  return { from: innermost(low), to: innermost(high) };
}

export const stampsWithin = (stamps: Float64Array, { from, to }: Span): Float64Array =>
  stamps.subarray(lastAtMost(stamps, from), lastAtMost(stamps, to) + 1);

/** Cuts the stamps wherever the step changes. Undefined where some piece has no step. */
function cutAt(changes: Uint32Array, stamps: Float64Array, index: ColumnIndex): Stretch[] | undefined {
  const bounds = [0, ...changes, stamps.length - 1];
  const stretches: Stretch[] = [];
  for (let piece = 1; piece < bounds.length; piece++) {
    const step = measureStep(stamps.subarray(bounds[piece - 1], bounds[piece] + 1), index);
    if (!step) return;
    const continued = stretches.length > 0 && isSameStep(stretches[stretches.length - 1].step, step) && stretches.pop();
    stretches.push({ from: continued ? continued.from : stamps[bounds[piece - 1]], to: stamps[bounds[piece]], step });
  }
  return stretches.length <= MOST_STRETCHES ? stretches : undefined;
}

/** The stretches in which the times keep to one step. There are none where the times are irregular. */
export async function findCadence(index: ColumnIndex, span: Span, runner: Runner): Promise<Stretch[]> {
  const { lowest, highest, step } = index.numbers as NumberSummary;
  // Listing every distinct time costs a sort, which the times of events are spared.
  const hasCommonStep = (step?.count ?? 0) >= index.distinct / 2;
  if (!index.levels && !hasCommonStep && !measureStep(lowest.values, index) && !measureStep(highest.values, index))
    return [];
  const stamps = stampsWithin((await index.allLevels()).values, span);
  const changes = await runner.run(stepChanges, { stamps });
  const cut = changes.length <= MOST_CHANGES_TRIED ? cutAt(changes, stamps, index) : undefined;
  const stretches = cut ?? cutAt(new Uint32Array(0), stamps, index) ?? [];
  return Promise.all(
    stretches.map(async (stretch) => ({
      ...stretch,
      step: await withSchedule(stretch.step, stampsWithin(stamps, stretch), index, runner),
    })),
  );
}
