import type { Codes } from "../../column/chunk.js";
import type { ColumnIndex } from "../../index/column-index.js";
import { defineKernel } from "../../pool/kernel.js";
import type { Runner } from "../../pool/runner.js";
import { byContent } from "../frame.js";
import { subsets } from "../subsets.js";
import { codesAt, type MiddleTimes, middleTimes } from "./middle-times.js";
import { isTime } from "./step.js";
import type { UsableColumn } from "./time-axis.js";

/** Lists of rows are in time order. */
export interface PanelSurvey {
  /** Rows that have both a time and an entity. */
  rows: number;
  entities: number;
  /** Entities that have every time. */
  complete: number;
  /** Rows whose entity also has the time before. */
  continued: number;
  /** Rows whose entity and time an earlier row has. */
  repeats: Uint32Array;
  /** The first row of each entity that lacks the first time. */
  entries: Uint32Array;
  /** The last row of each entity that lacks the last time. */
  exits: Uint32Array;
  /** The entities at each time. */
  sizes: Uint32Array;
}

export interface Entity {
  entity: UsableColumn[];
  panel: PanelSurvey;
}

/** Rows may repeat an entity and time, or lack them, this often. */
const MOST_FAULTS = 0.02;
/** Most rows continue an entity from the time before. Labels dealt at random could do so only by repeating. */
const LEAST_CONTINUED = 0.5;
/** The share of all pairs of entity and time that a candidate must fill to be worth a pass over the rows. */
const LEAST_FILL = 0.03;
const FEWEST_ROWS_PER_TIME = 1.2;
const MOST_COMBINED = 8;
const MOST_ENTITY_COLUMNS = 3;
const MOST_SURVEYS = 3;
/** Keeps one kernel call small, and spares a wide table the candidates after its entity. */
const MOST_SCREENED_AT_ONCE = 64;
/** Looser bars for a few times, which may not be like the rest. */
const MOST_REPEATS_IN_MIDDLE = 0.12;
const LEAST_CONTINUED_IN_MIDDLE = 0.3;

const surveyKernel = defineKernel<{ times: Codes; stamps: number; entity: Codes[] }, PanelSurvey>("survey_panel");

interface PanelScreen {
  times: Codes;
  stamps: number;
  candidates: Codes[][];
  /** Bounds on a survey's `repeats` and `continued`, as shares of its rows. */
  mostRepeated: number;
  leastContinued: number;
}

/** Gives the positions of the candidates that pass. */
const screenPanels = defineKernel<PanelScreen, Uint32Array>("screen_panels");

export async function surveyPanel(
  time: ColumnIndex,
  entity: readonly UsableColumn[],
  runner: Runner,
): Promise<PanelSurvey> {
  const [times, ...codes] = await Promise.all(
    [time, ...entity.map(({ usable }) => usable)].map((index) => index.codes()),
  );
  return runner.run(surveyKernel, { times, stamps: time.distinct, entity: codes });
}

export const isPanel = ({ rows, repeats, continued, entities }: PanelSurvey): boolean =>
  entities > 1 && repeats.length <= MOST_FAULTS * rows && continued >= LEAST_CONTINUED * rows;

export const isLabel = ({ usable }: UsableColumn): boolean =>
  usable.numbers ? usable.numbers.decimals === 0 && !isTime(usable) : usable.text !== undefined;

/** Text names an entity better than a number does, and fewer levels better than more. */
export const byFitness = (a: UsableColumn, b: UsableColumn): number =>
  a.usable.distinct - b.usable.distinct || Number(!a.usable.text) - Number(!b.usable.text) || byContent(a, b);

/** Columns alone and then combined, whose levels could tell apart the rows of a time. They come in batches. */
function* candidates(time: ColumnIndex, columns: readonly UsableColumn[]): Generator<UsableColumn[][]> {
  const perTime = time.present / time.distinct;
  const fitting = columns
    .filter((column) => isLabel(column) && column.usable.present >= (1 - MOST_FAULTS) * time.present)
    .filter(({ usable }) => usable.distinct > 1 && usable.distinct <= Math.min(time.present / 2, perTime / LEAST_FILL))
    .sort(byFitness);
  // The fullest time may have been entered twice, so a lesser one sets the bar.
  const crowd = time.top.counts[time.top.counts.length >> 1];
  const hasRoom = (entity: UsableColumn[]): boolean => {
    const levels = entity.reduce((product, { usable }) => product * usable.distinct, 1);
    const holdsCommonest = ({ usable }: UsableColumn): boolean =>
      usable.top.counts[0] <= ((1 + MOST_FAULTS) * time.distinct * levels) / usable.distinct + 1;
    return levels >= crowd && entity.every(holdsCommonest);
  };
  for (let size = 1; size <= MOST_ENTITY_COLUMNS; size++) {
    const entities = subsets(size === 1 ? fitting : fitting.slice(0, MOST_COMBINED), size).filter(hasRoom);
    while (entities.length > 0) yield entities.splice(0, MOST_SCREENED_AT_ONCE);
  }
}

/** The columns that, with the time, tell the rows apart and recur from one time to the next. */
export async function findEntity(
  time: ColumnIndex,
  columns: readonly UsableColumn[],
  runner: Runner,
): Promise<Entity | undefined> {
  if (time.present < FEWEST_ROWS_PER_TIME * time.distinct) return;
  let surveys = 0;
  let middle: Promise<MiddleTimes | undefined> | undefined;
  for (const batch of candidates(time, columns)) {
    const likely = await passingInSample(time, batch, runner);
    if (likely.length === 0) continue;
    middle ??= middleTimes(time, runner);
    for (const entity of await passingInMiddle(await middle, likely, runner)) {
      const panel = await surveyPanel(time, entity, runner);
      if (isPanel(panel)) return { entity, panel };
      if (++surveys === MOST_SURVEYS) return;
    }
  }
}

/** Repeats only grow with more rows, and a sample that is the whole table settles all. */
async function passingInSample(
  time: ColumnIndex,
  entities: UsableColumn[][],
  runner: Runner,
): Promise<UsableColumn[][]> {
  const { codes: times, largestCode: stamps } = time.sample;
  const sampledShare = times.length / (time.present + time.missing);
  const passed = await runner.run(screenPanels, {
    times,
    stamps,
    candidates: entities.map((entity) => entity.map(({ usable }) => usable.sample.codes)),
    mostRepeated: MOST_FAULTS * Math.max(sampledShare, 0.25),
    leastContinued: sampledShare === 1 ? LEAST_CONTINUED : 0,
  });
  return Array.from(passed, (position) => entities[position]);
}

async function passingInMiddle(
  middle: MiddleTimes | undefined,
  entities: UsableColumn[][],
  runner: Runner,
): Promise<UsableColumn[][]> {
  if (!middle) return entities;
  const columns = [...new Set(entities.flat())];
  const codes = await Promise.all(columns.map(async ({ usable }) => codesAt(await usable.codes(), middle.rows)));
  const passed = await runner.run(screenPanels, {
    times: middle.times,
    stamps: middle.stamps,
    candidates: entities.map((entity) => entity.map((column) => codes[columns.indexOf(column)])),
    mostRepeated: MOST_REPEATS_IN_MIDDLE,
    leastContinued: LEAST_CONTINUED_IN_MIDDLE,
  });
  return Array.from(passed, (position) => entities[position]);
}
