// Entities that each keep the same step by their own clocks, as sensors do. Taken together, their times look irregular.
import { numberAt } from "../../column/cell.js";
import type { NumberCol } from "../../column/typed-col.js";
import type { ColumnIndex, Levels } from "../../index/column-index.js";
import { selectRows } from "../../index/select-rows.js";
import type { Runner } from "../../pool/runner.js";
import { byFitness, isLabel } from "./find-entity.js";
import { measureStep } from "./measure-step.js";
import { isSameStep, type Step } from "./step.js";
import type { UsableColumn } from "./time-axis.js";

const MOST_CANDIDATES = 4;
const FEWEST_ROWS_PER_ENTITY = 12;
const ROWS_READ = 128;
/** Entities that keep one step for about as long have about as many rows. */
const MOST_UNEVEN = 2;

/** The step of one entity's first rows. */
async function stepOf(time: ColumnIndex, entity: ColumnIndex, rank: number, runner: Runner): Promise<Step | undefined> {
  const code = (entity.levels as Levels).firstRows.indexOf(entity.top.firstRows[rank]) + 1;
  const { rows } = await selectRows([{ index: entity, codes: [code] }], runner, ROWS_READ);
  const times = Float64Array.from(rows, (row) => numberAt(time.column as NumberCol, row));
  return measureStep(times.filter(Number.isFinite).sort(), time);
}

/** The entity and its step. Pass `isHinted` where the columns are the user's own choice. */
export async function findStaggered(
  time: ColumnIndex,
  columns: readonly UsableColumn[],
  isHinted: boolean,
  runner: Runner,
): Promise<{ entity: UsableColumn; step: Step } | undefined> {
  if (time.column.kind !== "Datetime") return;
  const isEven = ({ concentration, distinct, present }: ColumnIndex): boolean =>
    concentration.topShare * distinct <= MOST_UNEVEN && present >= FEWEST_ROWS_PER_ENTITY * distinct;
  const candidates = columns
    .filter(({ usable }) => usable.levels && usable.distinct > 1)
    .filter((column) => isHinted || (isLabel(column) && isEven(column.usable)))
    .sort(byFitness);
  for (const entity of candidates.slice(0, MOST_CANDIDATES)) {
    const step = await stepOf(time, entity.usable, 0, runner);
    const second = step && (await stepOf(time, entity.usable, 1, runner));
    if (step && second && isSameStep(step, second)) return { entity, step };
  }
}
