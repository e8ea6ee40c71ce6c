import type { ColumnIndex } from "../../index/column-index.js";
import type { Runner } from "../../pool/runner.js";
import { bodySpan, findCadence } from "./find-cadence.js";
import { findEntity, isPanel, surveyPanel } from "./find-entity.js";
import { findStaggered } from "./find-staggered.js";
import { periodName } from "./step.js";
import type { TimeAxis, UsableColumn } from "./time-axis.js";

export interface AxisRequest {
  columns: readonly UsableColumn[];
  index: ColumnIndex;
  /** The columns that could name an entity, and those that a hint says do. */
  labels: readonly UsableColumn[];
  hintedEntity?: UsableColumn[];
  runner: Runner;
}

/** A series may repeat this share of its times. Events that fill most periods repeat a third or more. */
const MOST_REPEATED_TIMES = 0.1;

function grainOf({ layout, stretches, entity }: TimeAxis): string | undefined {
  if (layout === "events") return;
  const [stretch, ...later] = stretches;
  const period = stretch && later.length === 0 && stretch.step.unit !== "number" && periodName(stretch.step);
  if (layout === "series") return period ? `one ${period}` : undefined;
  const who = `one ${entity.map(({ name }) => name).join(" and ")}`;
  return period ? `one ${period} for ${who}` : `${who} at one time`;
}

async function laidOut({ columns, index, labels, hintedEntity, runner }: AxisRequest): Promise<TimeAxis> {
  const span = bodySpan(index);
  const [stretches, found] = await Promise.all([
    findCadence(index, span, runner),
    hintedEntity
      ? surveyPanel(index, hintedEntity, runner).then((panel) => ({ entity: hintedEntity, panel }))
      : findEntity(index, labels, runner),
  ]);
  const axis = { columns, index, entity: [], ...found, span, stretches };
  if (found && isPanel(found.panel)) return { ...axis, layout: "panel" };
  const isSeries = stretches.length > 0 && index.distinct >= (1 - MOST_REPEATED_TIMES) * index.present;
  if (isSeries) return { ...axis, layout: "series" };
  const staggered =
    (hintedEntity?.length ?? 1) === 1 && (await findStaggered(index, hintedEntity ?? labels, !!hintedEntity, runner));
  if (!staggered) return { ...axis, layout: "events" };
  return { ...axis, layout: "staggered", entity: [staggered.entity], stretches: [{ ...span, step: staggered.step }] };
}

/** Works out how the rows are laid out along a time. */
export async function describeAxis(request: AxisRequest): Promise<TimeAxis> {
  const axis = await laidOut(request);
  return { ...axis, grain: grainOf(axis) };
}
