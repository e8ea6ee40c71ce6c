import { type NumberColumn, numberColumn, type TextColumn, textColumn } from "../column/kernel-column.js";
import { isNumberCol, type TypedCol } from "../column/typed-col.js";
import { defineKernel } from "../pool/kernel.js";
import type { Runner } from "../pool/runner.js";

/** Missing rows may lie anywhere: they break no order. */
export interface OrderCheck {
  /** The first row whose value is below the one before it. */
  firstFall?: number;
  firstRise?: number;
  /** For a sorted column with missing rows. */
  presentRows?: Uint32Array;
}

export interface RowOrder {
  /** Equal values keep their order, and missing rows come last. */
  rows: Uint32Array;
  present: number;
}

type AnyColumn = { numbers: NumberColumn } | { text: TextColumn };

const check = defineKernel<AnyColumn, OrderCheck>("check_order");
const order = defineKernel<{ column: AnyColumn; descending: boolean }, RowOrder>("order_rows");

function exactly(column: TypedCol): AnyColumn {
  if (column.kind === "F64" && column.exact) return { text: { chunks: column.exact.chunks, masked: [] } };
  return isNumberCol(column) ? { numbers: numberColumn(column) } : { text: textColumn(column) };
}

export const checkOrder = (column: TypedCol, runner: Runner): Promise<OrderCheck> => runner.run(check, exactly(column));

export const orderRows = (column: TypedCol, descending: boolean, runner: Runner): Promise<RowOrder> =>
  runner.run(order, { column: exactly(column), descending });
