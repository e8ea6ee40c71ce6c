import type { Codes } from "../../column/chunk.js";
import type { ColumnIndex } from "../../index/column-index.js";
import { defineKernel } from "../../pool/kernel.js";
import type { Runner } from "../../pool/runner.js";
import { byContent } from "../frame.js";
import { type MiddleTimes, middleTimes } from "./middle-times.js";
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
/** Looser bars for a few times, which may not be like the rest. */
const MOST_REPEATS_IN_MIDDLE = 0.12;
const LEAST_CONTINUED_IN_MIDDLE = 0.3;

const surveyKernel = defineKernel<{ times: Codes; stamps: number; entity: Codes[] }, PanelSurvey>("survey_panel");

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

function* combinations<Item>(items: readonly Item[], size: number): Generator<Item[]> {
  if (size === 0) return yield [];
  for (let first = 0; first < items.length; first++) {
    for (const rest of combinations(items.slice(first + 1), size - 1)) yield [items[first], ...rest];
  }
}

/** Columns alone and combined, whose levels could tell apart the rows of a time. */
function* candidates(time: ColumnIndex, columns: readonly UsableColumn[]): Generator<UsableColumn[]> {
  const perTime = time.present / time.distinct;
  const fitting = columns
    .filter((column) => isLabel(column) && column.usable.present >= (1 - MOST_FAULTS) * time.present)
    .filter(({ usable }) => usable.distinct > 1 && usable.distinct <= Math.min(time.present / 2, perTime / LEAST_FILL))
    .sort(byFitness);
  // The fullest time may have been entered twice, so a lesser one sets the bar.
  const crowd = time.top.counts[time.top.counts.length >> 1];
  for (let size = 1; size <= MOST_ENTITY_COLUMNS; size++) {
    for (const entity of combinations(size === 1 ? fitting : fitting.slice(0, MOST_COMBINED), size)) {
      const levels = entity.reduce((product, { usable }) => product * usable.distinct, 1);
      const hasRoom = entity.every(
        ({ usable }) => usable.top.counts[0] <= ((1 + MOST_FAULTS) * time.distinct * levels) / usable.distinct + 1,
      );
      if (hasRoom && levels >= crowd) yield entity;
    }
  }
}

/** The columns that, with the time, tell the rows apart and recur from one time to the next. */
export async function findEntity(
  time: ColumnIndex,
  columns: readonly UsableColumn[],
  runner: Runner,
): Promise<Entity | undefined> {
  if (time.present < FEWEST_ROWS_PER_TIME * time.distinct) return;
  let [surveys, middle]: [number, Promise<MiddleTimes | undefined> | undefined] = [0, undefined];
  for (const entity of candidates(time, columns)) {
    if (await failsInSample(time, entity, runner)) continue;
    middle ??= middleTimes(time, runner);
    if (await failsInMiddle(await middle, entity, runner)) continue;
    const panel = await surveyPanel(time, entity, runner);
    if (isPanel(panel)) return { entity, panel };
    if (++surveys === MOST_SURVEYS) return;
  }
}

/** Repeats only grow with more rows, and a sample that is the whole table settles all. */
async function failsInSample(time: ColumnIndex, entity: UsableColumn[], runner: Runner): Promise<boolean> {
  const { codes: times, largestCode: stamps } = time.sample;
  const survey = await runner.run(surveyKernel, {
    times,
    stamps,
    entity: entity.map(({ usable }) => usable.sample.codes),
  });
  const sampledShare = times.length / (time.present + time.missing);
  if (sampledShare === 1) return !isPanel(survey);
  return survey.repeats.length > MOST_FAULTS * survey.rows * Math.max(sampledShare, 0.25);
}

async function failsInMiddle(
  middle: MiddleTimes | undefined,
  entity: UsableColumn[],
  runner: Runner,
): Promise<boolean> {
  if (!middle) return false;
  const all = await Promise.all(entity.map(({ usable }) => usable.codes()));
  const { rows, repeats, continued } = await runner.run(surveyKernel, {
    times: middle.times,
    stamps: middle.stamps,
    entity: all.map((codes) => middle.rows.map((row) => codes[row])),
  });
  return repeats.length > MOST_REPEATS_IN_MIDDLE * rows || continued < LEAST_CONTINUED_IN_MIDDLE * rows;
}
