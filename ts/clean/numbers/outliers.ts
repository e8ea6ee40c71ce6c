import type { F64Col, I64Col } from "../../column/typed-col.js";
import type { ColumnIndex } from "../../index/column-index.js";
import { selectRows } from "../../index/select-rows.js";
import { uniqueNames } from "../../read/unique-names.js";
import type { OutlierAction, SkipReason } from "../audit/audit.js";
import { flagsAt } from "../rows/flags.js";
import { mapColumns, type Outcome, type Work, type WorkColumn } from "../work.js";
import { type Fences, fencesAt, fencesOf, placesOf } from "./fences.js";
import { indexWithoutPlaceholders } from "./placeholders.js";
import { examplesAt, replaceCells } from "./replace-cells.js";

/** Stand-in fences that mark more than this have found a second group of values, and not outliers. */
const MOST_STAND_IN_SHARE = 0.05;

interface Outliers extends Fences {
  below: Uint32Array;
  above: Uint32Array;
  count: number;
}

async function outside(index: ColumnIndex, fences: Fences, { runner }: Work): Promise<Outliers> {
  const [min, max] = [fences.lower.value, fences.upper.value];
  const [below, above] = await Promise.all(
    [
      { index, min: -Infinity, max: min },
      { index, min: max, max: Infinity },
    ].map((side) => selectRows([side, { index, min, max, not: true }], runner)),
  );
  return { ...fences, below: below.rows, above: above.rows, count: below.count + above.count };
}

async function findOutliers(column: WorkColumn, work: Work): Promise<Outliers | SkipReason> {
  const index = await indexWithoutPlaceholders(column, work);
  const [typed, { numbers, infinite }] = [column.typed as I64Col | F64Col, index];
  if (!numbers) return "no-values";
  const isBeyondFloats = Math.abs(numbers.percentiles[50]) > Number.MAX_SAFE_INTEGER;
  if (isBeyondFloats && placesOf(typed) !== undefined) return "too-many-digits";
  const found = await outside(index, await fencesOf(index, work), work);
  if (!found.isStandIn || found.count - infinite <= numbers.finite * MOST_STAND_IN_SHARE) return found;
  return infinite > 0 ? outside(index, fencesAt(typed, numbers.min, numbers.max), work) : "no-spread";
}

/** Each column's `<name>_outlier`, or the next name that no column has. */
function flagNames({ columns }: Work): Map<WorkColumn, string> {
  const names = columns.map(({ name }) => name);
  const unique = uniqueNames([...names, ...names.map((name) => `${name}_outlier`)]);
  return new Map(columns.map((column, position) => [column, unique[columns.length + position]]));
}

/** Clips them, or adds a column of flags at the table's end for each column that has some. */
export async function handleOutliers(work: Work): Promise<Work> {
  const { outliers: how, outlierMethod: method = "iqr" } = work.options;
  if (!how) return work;
  const names = flagNames(work);
  const flags = new Map<WorkColumn, WorkColumn>();

  const handled = await mapColumns(work, async (column): Promise<Outcome | undefined> => {
    const { name, typed } = column;
    if (typed.kind !== "I64" && typed.kind !== "F64") return undefined;
    const found = await findOutliers(column, work);
    if (typeof found === "string") return { actions: [{ step: "outliers", column: name, count: 0, reason: found }] };
    const { lower, upper, below, above, count } = found;
    if (count === 0) return undefined;

    const flag =
      how === "flag" ? { name: names.get(column) as string, typed: flagsAt(work.rowCount, below, above) } : undefined;
    if (flag) flags.set(column, flag);
    const clips = [
      { rows: below, by: lower.stored },
      { rows: above, by: upper.stored },
    ];
    const after = flag ? column : await replaceCells(column, clips, work);
    const action: OutlierAction = {
      step: "outliers",
      column: name,
      count,
      action: how,
      method,
      lower: lower.cell,
      upper: upper.cell,
      flagColumn: flag?.name,
      examples: examplesAt([below, above], typed, after.typed, work),
    };
    return { column: after, actions: [action] };
  });
  return { ...handled, columns: [...handled.columns, ...work.columns.flatMap((column) => flags.get(column) ?? [])] };
}
