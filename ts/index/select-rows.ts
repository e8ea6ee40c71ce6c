import type { Codes } from "../column/chunk.js";
import { type NumberColumn, numberColumn } from "../column/kernel-column.js";
import type { NumberCol } from "../column/typed-col.js";
import { defineKernel } from "../pool/kernel.js";
import type { Runner } from "../pool/runner.js";
import type { ColumnIndex } from "./column-index.js";

/** A test of one column. Code 0 means missing; a range includes both ends and no missing row. `not` inverts it. */
export type RowCondition = { index: ColumnIndex; not?: boolean } & (
  | { codes: readonly number[] }
  | { min: number; max: number }
);

export interface RowSelection {
  /** Of all the rows that match. */
  count: number;
  /** The first of them, ascending. */
  rows: Uint32Array;
}

interface KernelCondition {
  codes?: Codes;
  accepted: Uint32Array;
  numbers?: NumberColumn;
  min: number;
  max: number;
  not: boolean;
}

const select = defineKernel<{ conditions: KernelCondition[]; limit: number }, RowSelection>("select_rows");

async function kernelCondition(condition: RowCondition): Promise<KernelCondition> {
  const { index, not = false } = condition;
  const numbers = (): NumberColumn => numberColumn(index.column as NumberCol);
  const accepted = Uint32Array.from("codes" in condition ? condition.codes : []);
  if ("min" in condition) return { numbers: numbers(), accepted, min: condition.min, max: condition.max, not };
  // Asking only whether a number is missing needs no codes, which might cost a sort.
  if (index.numbers && !index.levels && accepted.length === 1 && accepted[0] === 0) {
    return { numbers: numbers(), accepted, min: -Infinity, max: Infinity, not: !not };
  }
  return { codes: await index.codes(), accepted, min: 0, max: 0, not };
}

/** The rows that meet all of one or more conditions. */
export async function selectRows(
  conditions: readonly RowCondition[],
  runner: Runner,
  limit = Infinity,
): Promise<RowSelection> {
  return runner.run(select, { conditions: await Promise.all(conditions.map(kernelCondition)), limit });
}

export const whereMissing = (index: ColumnIndex): RowCondition => ({ index, codes: [0] });

export const wherePresent = (index: ColumnIndex): RowCondition => ({ index, codes: [0], not: true });
