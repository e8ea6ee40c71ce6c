import type { Cell } from "../../column/cell.js";
import type { Step } from "../../frame/time/step.js";
import type { BarsChart, TimelineChart } from "../chart.js";
import { defineDetector } from "../detector.js";
import { type ChangeEvidence, changePass, foldAlike, type Sighting, sharedParts } from "./change/alike.js";
import type { CalendarCycle } from "./change/calendar-cycles.js";
import { isMaterial } from "./change/period-means.js";
import type { ChangeSearch, Changes, FoundCycle } from "./change/search-changes.js";
import { changeChart, showAlike, showPair, showSubject, valueAxis } from "./change/show-change.js";
import { countOfPeriods } from "./time-cells.js";

export interface CyclePhase {
  /** From 0: from midnight, Monday or January, or for a cycle of another length from the first period. */
  phase: number;
  /** Such as "17:00", "Monday" or "July". */
  name?: string;
  mean: Cell;
}

export interface CycleEvidence extends ChangeEvidence {
  cycle: CalendarCycle["name"] | "other";
  /** One round is `length` phases of this step. */
  phaseStep: Step;
  length: number;
  /** The share that it explains of the variance that slower change leaves. */
  strength: number;
  low: CyclePhase;
  high: CyclePhase;
  /** Slower change would distort the phases' plain means, so these are levels with it taken out. */
  adjusted: boolean;
}

interface Cycle extends Sighting, FoundCycle {
  levels: Float64Array;
  low: number;
  high: number;
}

/** Plain means are given where their swing is this near the true one. */
const MOST_DISTORTION = 0.2;
/** In standard deviations of its column. A smaller ripple, as on a steep trend, is regular but matters to nobody. */
const LEAST_SWING = 0.02;

/** The phases of the lowest level and of the highest. */
function extremesOf(levels: Float64Array): [low: number, high: number] {
  const known = levels.filter(Number.isFinite);
  return [levels.indexOf(Math.min(...known)), levels.indexOf(Math.max(...known))];
}

const swingOf = (levels: Float64Array, [low, high] = extremesOf(levels)): number => levels[high] - levels[low];

/** Whether the plain means swing about as far as the true levels do, and between much the same phases. */
function areMeansTrue({ profile, means }: FoundCycle): boolean {
  const isTrue = (swing: number): boolean => Math.abs(swing / swingOf(profile) - 1) <= MOST_DISTORTION;
  return isTrue(swingOf(means)) && isTrue(swingOf(profile, extremesOf(means)));
}

/** The standard deviation, unless a few wild values have made it wider than the range of nearly all others. */
function spreadOf({ signal }: Changes): number {
  const numbers = signal.column?.usable.numbers;
  return numbers ? Math.min(numbers.sd, numbers.percentiles[95] - numbers.percentiles[5] || Infinity) : 1;
}

function cyclesOf(changes: Changes): Cycle[] {
  return changes.cycles.flatMap((cycle) => {
    const levels = changes.signal.of === "rows" || areMeansTrue(cycle) ? cycle.means : cycle.profile;
    const [low, high] = extremesOf(levels);
    // A pattern leads where it is both regular and large for its column.
    const size = swingOf(cycle.profile) / spreadOf(changes);
    const prominence = cycle.strength * cycle.strength * Math.sqrt(size);
    return size >= LEAST_SWING && isMaterial(changes, levels[low], levels[high])
      ? { ...cycle, changes, prominence, levels, low, high }
      : [];
  });
}

function chartOf(search: ChangeSearch, { changes, layout, levels, low, high }: Cycle): BarsChart | TimelineChart {
  if (layout === undefined) return changeChart(search, changes, 0);
  const phases = [...levels.keys()].filter((phase) => Number.isFinite(levels[phase]));
  return {
    type: "bars",
    y: valueAxis(search, changes),
    labels: phases.map(search.calendar[layout].labelOf),
    values: phases.map((phase) => levels[phase]),
    highlighted: [low, high].map((phase) => phases.indexOf(phase)),
  };
}

const isAlike = (a: Cycle, b: Cycle): boolean => a.layout === b.layout && a.levels.length === b.levels.length;

const PREPOSITIONS = { daily: "at", weekly: "on", yearly: "in" };

export const cycle = defineDetector<"cycle", CycleEvidence>({
  id: "cycle",
  summary: "A measure or the number of rows repeats daily, weekly, yearly or at some other interval.",
  budget: "standard",
  cellFields: ["mean"],
  run: (context) =>
    changePass<CycleEvidence>(context, (search) =>
      foldAlike(search.changes.flatMap(cyclesOf), isAlike).map((group) => {
        const [{ layout, strength, levels, means, low, high }] = group;
        const calendar = layout === undefined ? undefined : search.calendar[layout];
        const score = 36 + 20 * Math.sqrt(strength) + Math.min(6, group.length - 1);
        const { evidence, ...parts } = sharedParts(context.frame, search, group, score);
        const phaseOf = (phase: number): CyclePhase => ({
          phase,
          ...(calendar && { name: calendar.labelOf(phase) }),
          mean: levels[phase],
        });
        const shape = {
          cycle: calendar?.name ?? "other",
          phaseStep: calendar?.cell ?? evidence.step,
          length: levels.length,
        } as const;
        return {
          ...parts,
          subject: `${shape.cycle} ${shape.length}`,
          severity: "note",
          evidence: {
            ...evidence,
            ...shape,
            strength,
            low: phaseOf(low),
            high: phaseOf(high),
            adjusted: levels !== means,
          },
          chart: () => chartOf(search, group[0]),
        };
      }),
    ),
  claim({ columns, evidence }) {
    const { cycle, length, phaseStep, adjusted } = evidence;
    const [low, high] = showPair(evidence, evidence.low.mean, evidence.high.mean);
    const when = ({ name }: CyclePhase): string => (cycle === "other" ? "" : ` ${PREPOSITIONS[cycle]} ${name}`);
    const repeats =
      cycle === "other" ? `repeats every ${countOfPeriods(length, phaseStep)}` : `follows a ${cycle} cycle`;
    const swing = `from ${adjusted ? "about" : "a mean of"} ${low}${when(evidence.low)} to ${high}${when(evidence.high)}`;
    return `${showSubject(columns, evidence)} ${repeats}, ${swing}${showAlike(evidence, "has one too", "have one too")}`;
  },
});
