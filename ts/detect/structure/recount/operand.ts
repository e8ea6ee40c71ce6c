import { type NumberColumn, numberColumn } from "../../../column/kernel-column.js";
import type { NumberCol } from "../../../column/typed-col.js";
import type { ColumnIndex } from "../../../index/column-index.js";

/** Rust's `Operand`: numbers, divided by `divisor` and rounded down if `whole`. */
export interface Operand {
  numbers: NumberColumn;
  divisor: number;
  whole: boolean;
}

export const allNumbers = ({ column }: ColumnIndex): NumberColumn => numberColumn(column as NumberCol);

export const sampleNumbers = ({ sample }: ColumnIndex): NumberColumn => ({
  chunks: [{ values: sample.values }],
  domain: "float",
  scale: 0,
  masked: new Float64Array(0),
});

/** Which rows of a number column a recount reads. */
export type RowSource = (index: ColumnIndex) => NumberColumn;
