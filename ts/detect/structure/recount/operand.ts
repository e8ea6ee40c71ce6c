import { type NumberColumn, numberColumn } from "../../../column/kernel-column.js";
import type { NumberCol } from "../../../column/typed-col.js";
import type { ColumnIndex } from "../../../index/column-index.js";

/** Rust's `Operand`: numbers, divided by `divisor` and rounded down if `whole`. */
export interface Operand {
  numbers: NumberColumn;
  divisor: number;
  whole: boolean;
}

const MICROSECONDS_PER_DAY = 86_400_000_000;

/** What to divide a column's numbers by so that a datetime counts in days, as a date does. */
export const divisorToDays = ({ column }: ColumnIndex): number =>
  column.kind === "Datetime" ? MICROSECONDS_PER_DAY : 1;

export const isTime = ({ column }: ColumnIndex): boolean => column.kind === "Date" || column.kind === "Datetime";

export const allNumbers = ({ column }: ColumnIndex): NumberColumn => numberColumn(column as NumberCol);

export const sampleNumbers = ({ sample }: ColumnIndex): NumberColumn => ({
  chunks: [{ values: sample.values }],
  domain: "float",
  scale: 0,
  masked: new Float64Array(0),
});

/** Which rows of a number column a recount reads. */
export type RowSource = (index: ColumnIndex) => NumberColumn;
