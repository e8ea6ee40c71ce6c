// The rows of some consecutive times. A spread sample cannot show whether labels repeat within a time or carry on.
import { numberAt } from "../../column/cell.js";
import type { Codes } from "../../column/chunk.js";
import type { NumberCol } from "../../column/typed-col.js";
import type { ColumnIndex, NumberSummary } from "../../index/column-index.js";
import { selectRows } from "../../index/select-rows.js";
import type { Runner } from "../../pool/runner.js";
import type { Span } from "./time-axis.js";

export interface MiddleTimes {
  rows: Uint32Array;
  /** Each row's time, numbered in order, with no number left out and none above `stamps`. */
  times: Uint32Array;
  stamps: number;
}

/** Enough that one time which was entered twice is a small part of them. */
const FEWEST_TIMES = 12;
const FEWEST_ROWS = 2048;
/** Picking out more of the rows than this saves nothing. */
const MOST_SHARE_OF_ROWS = 0.1;

export function codesAt(codes: Codes, rows: Uint32Array): Uint32Array {
  const picked = new Uint32Array(rows.length);
  for (let at = 0; at < rows.length; at++) picked[at] = codes[rows[at]];
  return picked;
}

function middleSpan({ levels, numbers, distinct, present }: ColumnIndex): Span | undefined {
  const count = Math.max(FEWEST_TIMES, Math.ceil((FEWEST_ROWS * distinct) / present));
  if (count > MOST_SHARE_OF_ROWS * distinct) return;
  if (levels) return { from: levels.values[distinct >> 1], to: levels.values[(distinct >> 1) + count - 1] };
  const { percentiles } = numbers as NumberSummary;
  return {
    from: percentiles[50],
    to: percentiles[50] + (percentiles[51] - percentiles[50]) * Math.min(1, (100 * count) / distinct),
  };
}

/** There are none in a table that has too few times or rows to be worth it. */
export async function middleTimes(time: ColumnIndex, runner: Runner): Promise<MiddleTimes | undefined> {
  const span = middleSpan(time);
  if (!span) return;
  const { rows } = await selectRows([{ index: time, min: span.from, max: span.to }], runner);
  if (time.levels) return { rows, times: codesAt(await time.codes(), rows), stamps: time.distinct };
  const values = Array.from(rows, (row) => numberAt(time.column as NumberCol, row));
  const codes = new Map([...new Set(values)].sort((a, b) => a - b).map((value, place) => [value, place + 1]));
  if (codes.size < FEWEST_TIMES) return;
  return { rows, times: Uint32Array.from(values, (value) => codes.get(value) as number), stamps: codes.size };
}
