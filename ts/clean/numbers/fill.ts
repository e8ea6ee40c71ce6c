// The value that fills a column's gaps.
import { chunked } from "../../column/chunked.js";
import { numberColumn } from "../../column/kernel-column.js";
import { columnType, isNumberCol, type NumberCol } from "../../column/typed-col.js";
import type { ColumnIndex, NumberSummary } from "../../index/column-index.js";
import { takeRows } from "../../index/take-rows.js";
import type { ImputeAction } from "../audit/audit.js";
import { exactCentre } from "../kernels.js";
import type { Work, WorkColumn } from "../work.js";
import type { Replacement } from "./replace-cells.js";

export interface Fill extends Pick<ImputeAction, "widenedTo" | "rounded"> {
  by: Replacement["by"];
}

/** A tie goes to the smallest value. */
export async function modeOf(index: ColumnIndex, { indexOf, runner }: Work): Promise<Fill> {
  const { column, top } = index;
  if (isNumberCol(column) || index.levels || top.counts[0] !== top.counts[1]) return { by: { row: top.firstRows[0] } };
  // Text with very many values is not kept in order.
  const { counts, firstRows } = await index.allLevels();
  const tied = firstRows.filter((_, level) => counts[level] === top.counts[0]);
  const { text } = await indexOf(await takeRows(column, tied, runner));
  return { by: { row: tied[text?.minRow ?? 0] } };
}

function floorOf(numerator: bigint, denominator: bigint): bigint {
  const quotient = numerator / denominator;
  return quotient * denominator > numerator ? quotient - 1n : quotient;
}

/** Whether floats hold each of an integer column's values, placeholders included. */
function fitsFloats({ typed, placeholders = [] }: WorkColumn, { min, max }: NumberSummary): boolean {
  const values = [min, max, ...placeholders.map(({ masked }) => masked)];
  return columnType(typed) === "integer" && values.every(Number.isSafeInteger);
}

/** The mean or median of the finite values. Whatever is stored as integers is worked out exactly. */
export async function centreOf(
  column: WorkColumn,
  index: ColumnIndex,
  isMedian: boolean,
  { runner }: Work,
): Promise<Fill> {
  const [typed, numbers] = [index.column as NumberCol, index.numbers as NumberSummary];
  if (columnType(typed) === "float") return { by: isMedian ? numbers.percentiles[50] : numbers.mean };
  const wide = typed.kind === "F64" && typed.exact ? { chunks: typed.exact.chunks, masked: [] } : undefined;
  const centre = await runner.run(exactCentre, { column: numberColumn(typed), wide, isMedian });
  const [numerator, denominator] = [(BigInt(centre.high) << 128n) + BigInt(centre.low), BigInt(centre.denominator)];
  if (numerator % denominator === 0n) return { by: numerator / denominator };
  if (fitsFloats(column, numbers)) return { by: Number(numerator) / centre.denominator, widenedTo: "float" };
  return { by: floorOf(2n * numerator + denominator, 2n * denominator), rounded: true };
}

export const asFloats = ({ chunks }: NumberCol): NumberCol => ({ kind: "F64", storage: "owned", ...chunked(chunks) });
