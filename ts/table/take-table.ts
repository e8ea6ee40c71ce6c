import type { Field } from "apache-arrow";
import { takeRows } from "../index/take-rows.js";
import type { Runner } from "../pool/runner.js";
import type { TableColumn } from "./table-data.js";

/** The columns with only these rows, in this order. Each can still be written in its source's type. */
export function takeColumns(
  columns: readonly TableColumn[],
  rows: Uint32Array,
  runner: Runner,
): Promise<TableColumn[]> {
  async function take({ name, typed, arrow, sourceType }: TableColumn): Promise<TableColumn> {
    const taken = { name, typed: await takeRows(typed, rows, runner), sourceType: arrow?.field.type ?? sourceType };
    if (!arrow || followsFromValues(arrow.field)) return taken;
    const { takeArrow } = await import("../write/take-arrow.js");
    return { ...taken, arrow: await takeArrow(arrow, rows, runner) };
  }
  return Promise.all(columns.map(take));
}

const PLAIN_TYPES = /^(Null|Bool|U?int\d+|Float(32|64)|Utf8|Binary|Date32.*|Timestamp<(MILLI|MICRO|NANO).*)$/i;

/** Whether the writers rebuild this field from the values and `sourceType` alone, which saves a second gather. */
const followsFromValues = ({ type, nullable, metadata }: Field): boolean =>
  nullable && metadata.size === 0 && PLAIN_TYPES.test(String(type));
