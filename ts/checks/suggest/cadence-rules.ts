// A series' step comes from its gap finding, or from its card where it has no gap.
import { type Step, type TimeUnit, UNIT_SECONDS } from "../../frame/time/step.js";
import type { ColumnCard, Report } from "../../report/report.js";
import type { CheckRule } from "../checks.js";
import { toleranceFor } from "./tolerance.js";

const FEWEST_PERIODS = 8;
/** Gaps come in runs, so the next table may have this share more, however few this one has. */
const SPARE_SHARE = 0.05;
const MOST_TOLERANCE = 0.5;
/** Months and years differ from their mean lengths by less than this share. */
const CALENDAR_SLACK = 0.1;

/** The step, if one period for each distinct time fills the span. */
function unbrokenStep({ time, distinct }: ColumnCard): Step | undefined {
  const seconds = time?.stepSeconds;
  if (!seconds || distinct < FEWEST_PERIODS) return undefined;
  for (const [unit, length] of Object.entries(UNIT_SECONDS) as [TimeUnit, number][]) {
    const size = Math.round(seconds / length);
    const slack = unit === "year" || unit === "month" ? CALENDAR_SLACK * UNIT_SECONDS.month : 0;
    const fills = Math.round(time.spanSeconds / (size * length)) + 1 === distinct;
    if (size > 0 && Math.abs(size * length - seconds) <= slack && fills) return { unit, size };
  }
  return undefined;
}

export function cadenceRules({ overview, columns, findings, coverage }: Report): CheckRule[] {
  const { time = [], entity = [] } = overview;
  const card = time.length === 1 ? columns.find(({ name }) => name === time[0]) : undefined;
  const isAbout = (kind: string) =>
    findings.filter((finding) => finding.kind === kind && finding.columns.includes(time[0]));
  const wasCounted = coverage.some(({ pass, status }) => pass === "gap" && status === "exact");
  const [gap, ...further] = isAbout("gap");
  if (!wasCounted || further.length > 0 || isAbout("cadence-change").length > 0) return [];
  if (gap?.kind !== "gap") {
    const step = card && unbrokenStep(card);
    if (!step) return [];
    // Entities that take turns fill every period together, and none does alone.
    const isSameStep = (own?: Step): boolean => own?.unit === step.unit && own.size === step.size;
    const eachKeepsIt = findings.some((finding) => finding.kind === "panel" && isSameStep(finding.evidence.step));
    return [{ kind: "cadence", time, step, ...(eachKeepsIt && { entity }) }];
  }
  const { step, absent, expected, first, last, byCalendarDay, entities } = gap.evidence;
  const tolerance = Number(((toleranceFor(absent, expected).tolerance ?? 0) + SPARE_SHARE).toFixed(2));
  const leftTimesOut = card?.time && (card.min !== first || card.max !== last);
  if (leftTimesOut || tolerance > MOST_TOLERANCE) return [];
  const cut = entities?.columns ?? 0;
  const details = { ...(cut > 0 && { entity: gap.columns.slice(0, cut) }), ...(byCalendarDay && { byCalendarDay }) };
  return [{ kind: "cadence", time: gap.columns.slice(cut), step, ...details, tolerance }];
}
