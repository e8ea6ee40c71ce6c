// The one search behind trend, cycle, shift and spike. crates/series/src/change describes the method.

import type { Codes } from "../../../column/chunk.js";
import { defineKernel } from "../../../pool/kernel.js";
import type { Runner } from "../../../pool/runner.js";
import type { Budget, PassContext } from "../../detector.js";
import type { Coverage } from "../../finding.js";
import { groupBy } from "../../group-by.js";
import { fullTimeline, sampleTimeline, type Timeline } from "../timeline.js";
import { type CalendarCycle, calendarCycles } from "./calendar-cycles.js";
import { type Signal, type SignalSource, signalsOf, sourceOf } from "./signals.js";

export interface FoundCycle {
  /** Its position among the calendar's cycles. Without one, its phases are coarse periods. */
  layout?: number;
  strength: number;
  /** The level in each phase with slower change taken out, and the plain mean. NaN where a phase has hardly any rows. */
  profile: Float64Array;
  means: Float64Array;
}

/** The coarse periods from `from` up to `at` differ from those from `at` up to `end`, which may be a steep ramp. */
export interface FoundShift {
  aspect: "level" | "slope" | "ramp" | "spread";
  from: number;
  at: number;
  end: number;
  before: number;
  after: number;
  strength: number;
}

/** A run of coarse periods. Its height is in robust standard deviations, and negative for a dip. */
export interface Episode {
  first: number;
  last: number;
  height: number;
}

/** A strength is the share of the rows' variance that a change explains. */
interface KernelChanges {
  signal: number;
  /** A row of the one entity of a panel that all of this is about. */
  entityRow?: number;
  cycles: FoundCycle[];
  /** With a `layout`, it shows only from one round of that calendar cycle to the next. */
  trend?: { slope: number; strength: number; layout?: number };
  shifts: FoundShift[];
  spikes: Episode[];
  /** Of each coarse period. */
  counts: Float64Array;
  sums: Float64Array;
}

export type Changes = Omit<KernelChanges, "signal"> & { signal: Signal };

export interface ChangeSearch {
  timeline: Timeline;
  calendar: CalendarCycle[];
  changes: Changes[];
  /** The number of signals that were searched. */
  tried: number;
  coverage: Omit<Coverage, "pass">;
}

interface ChangeRequest {
  periods: Codes;
  coarse: Uint32Array;
  cycles: Pick<CalendarCycle, "cells" | "length" | "firstPhase" | "smooth">[];
  entity: Codes[];
  sources: SignalSource[];
  risk: number;
}

const findChanges = defineKernel<ChangeRequest, KernelChanges[]>("find_changes");

/** Each kind's chance of a false finding in a table, and the looser one at which the sample passes a signal on. */
const RISK = 0.001;
const SCREENING_RISK = 0.02;
const MOST_SIGNALS = 512;
/** Up to this many cells, every signal is aggregated on all rows. Past it, the sample chooses which. */
const MOST_CELLS = 4_000_000;
const MOST_RECOUNTS = 12;
const DEPTH: Record<Budget, number> = { quick: 1, standard: 1, deep: 8 };
/** Keeps one kernel call's copy of its columns small. */
const CELLS_PER_CALL = 1_000_000;

/** A timeline, of all rows or of the sample, with the cycles to seek in it. */
type Scope = Pick<ChangeSearch, "timeline" | "calendar">;

const scopeOf = (timeline: Timeline): Scope => ({ timeline, calendar: calendarCycles(timeline) });

async function analyse(
  { timeline, calendar }: Scope,
  signals: Signal[],
  risk: number,
  runner: Runner,
): Promise<Changes[]> {
  const { time, fine, coarse } = timeline;
  const isSample = fine.periods.length < time.index.present + time.index.missing;
  const entity = await Promise.all(
    time.layout !== "events" ? time.entity.map(({ usable }) => (isSample ? usable.sample.codes : usable.codes())) : [],
  );
  const cycles = calendar.map(({ cells, length, firstPhase, smooth }) => ({ cells, length, firstPhase, smooth }));
  const shared = { periods: fine.periods, coarse: coarse.starts, cycles, entity, risk };
  const byColumn = groupBy(signals, ({ column }) => column);
  const perCall = Math.ceil(CELLS_PER_CALL / fine.periods.length);
  const calls = Array.from({ length: Math.ceil(byColumn.length / perCall) }, async (_, call) => {
    const batch = byColumn.slice(call * perCall, (call + 1) * perCall);
    const sources = await Promise.all(batch.map((ofColumn) => sourceOf(ofColumn, isSample)));
    const found = await runner.run(findChanges, { ...shared, sources });
    const sent = batch.flat();
    return found.map((changes) => ({ ...changes, signal: sent[changes.signal] }));
  });
  return (await Promise.all(calls)).flat();
}

const promise = ({ cycles, trend, shifts, spikes }: Changes): number =>
  Math.max(
    trend?.strength ?? 0,
    spikes.length > 0 ? 0.1 : 0,
    ...[...cycles, ...shifts].map(({ strength }) => strength),
  );

/** The signals of columns that the sample does not rule out, most promising first. */
async function screen(whole: Scope, signals: Signal[], runner: Runner): Promise<Signal[]> {
  const ofColumns = signals.filter(({ column }) => column);
  const sampled = scopeOf(await sampleTimeline(whole.timeline.time, runner));
  const promising = (await analyse(sampled, ofColumns, SCREENING_RISK, runner)).sort((a, b) => promise(b) - promise(a));
  // A sample of a very long span is too thin for the shortest cycle, so it rules no measure out.
  const isBlind = sampled.calendar.length < whole.calendar.length;
  const unseen = isBlind ? ofColumns.filter(({ of }) => of === "values") : [];
  return [...new Set([...promising.map(({ signal }) => signal), ...unseen])];
}

/** Ask for it through `once`. There is none without a time axis. */
export async function searchChanges(context: PassContext): Promise<ChangeSearch | undefined> {
  const { frame, runner, budget } = context;
  const timeline = await context.once(fullTimeline);
  if (!timeline) return;
  const scope = scopeOf(timeline);
  const all = signalsOf(frame);
  const tried = all.slice(0, MOST_SIGNALS * DEPTH[budget]);
  const counts = { seriesTried: tried.length, periods: timeline.coarse.starts.length - 1 };
  const isScreened =
    tried.length * frame.rowCount > MOST_CELLS * DEPTH[budget] && frame.sampleRows.length < frame.rowCount;
  let [chosen, leftOut] = [tried, all.length - tried.length];
  if (isScreened) {
    const wanted = await screen(scope, tried, runner);
    const kept = wanted.slice(0, MOST_RECOUNTS * DEPTH[budget]);
    chosen = tried.filter((signal) => !signal.column || kept.includes(signal));
    leftOut += wanted.length - kept.length;
  }
  const coverage: ChangeSearch["coverage"] = {
    status: leftOut > 0 ? "capped" : isScreened ? "sampled" : "exact",
    counts: {
      ...counts,
      ...(isScreened && { rowsScreened: frame.sampleRows.length, seriesRecounted: chosen.length }),
      ...(leftOut > 0 && { seriesLeftOut: leftOut }),
    },
  };
  // Counted up to a power of two, so that one more column seldom moves the bar.
  const candidates = 1 << (32 - Math.clz32(Math.max(1, tried.length - 1)));
  const changes = await analyse(scope, chosen, RISK / candidates, runner);
  return { ...scope, changes, tried: tried.length, coverage };
}
