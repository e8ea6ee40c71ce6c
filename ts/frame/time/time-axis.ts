import type { ColumnIndex } from "../../index/column-index.js";
import type { IndexedColumn } from "../frame.js";
import type { PanelSurvey } from "./find-entity.js";
import type { Step } from "./step.js";

/** A column before it has a role. */
export interface UsableColumn extends IndexedColumn {
  readonly usable: ColumnIndex;
}

/** Both ends are included, on the axis's own scale: days for a date, microseconds for a datetime. */
export interface Span {
  readonly from: number;
  readonly to: number;
}

/** A span in which one step holds. */
export interface Stretch extends Span {
  readonly step: Step;
}

export interface TimeAxis {
  /** The columns that it is made from: one, or its parts, the largest unit first. */
  readonly columns: readonly IndexedColumn[];
  /** Of a date or datetime column, which is assembled where there are several parts. A hint may name plain numbers. */
  readonly index: ColumnIndex;
  /** The columns that name a panel's entity. Empty where the table is no panel. */
  readonly entity: readonly UsableColumn[];
  /** What one row is, where the axis settles it: "one hour", or "one month for one station". It holds no cell value. */
  readonly grain?: string;
  /**
   * series: a row per period. panel: a row per entity and time. staggered: a row per entity and period, but each entity
   * keeps its own clock. events: rows come when they come.
   */
  readonly layout: "series" | "panel" | "staggered" | "events";
  /** Without the few stray times that lie far from all others. */
  readonly span: Span;
  /** In time order. There is one where the step never changes, and none where times are irregular. */
  readonly stretches: readonly Stretch[];
  /** For a panel, and for an entity that a hint names. */
  readonly panel?: PanelSurvey;
}
