// A cell that does not fit its type, or a column that is gone, must be a failed rule and not a failed read. So types
// are first left to the reader, and only what it then got wrong makes it read again.
import { columnType } from "../column/typed-col.js";
import { formatsOf } from "../dataset/file-notes.js";
import { isRecord } from "../errors/option-rules.js";
import { columnPosition } from "../errors/unknown-name.js";
import { readOfColumns } from "../read/read-of-columns.js";
import type { ReadOptions } from "../read/read-options.js";
import { assertColumnsExist } from "../read/text/column-plan.js";
import { type Call, partOf } from "../table/call.js";
import { loadTable, type Source } from "../table/load-table.js";
import { dataOf, Table } from "../table/table.js";
import { columnNamesOf, type TableColumn, type TableData } from "../table/table-data.js";
import { statedTypes } from "./checked-table.js";
import type { Checks } from "./checks.js";
import { columnsOfRule } from "./rules/kinds.js";

/** The first reading's share of the progress. */
const FIRST_UNTIL = 0.7;

/** In a sheet, or in delimited files, a cell is whatever it is read as, so that 94103 can be text. */
const isUntyped = (data: TableData): boolean =>
  formatsOf(data).every((format) => format === "csv" || format === "xlsx");

/** An open table is read again under any `read`, which is wasted where it was opened with these very options. */
function wasOpenedWith(read: ReadOptions, source: Source): boolean {
  const requested = source instanceof Table && dataOf(source).requestedRead;
  return Boolean(requested) && JSON.stringify({ ...requested, ...read }) === JSON.stringify(requested);
}

/** The columns that rules take for text. */
function textColumns({ rules }: Checks): Set<string> {
  const typed = statedTypes(rules);
  const matched = rules.flatMap((rule) => (rule.kind === "pattern" ? [rule.column] : []));
  return new Set([...typed.keys(), ...matched].filter((name) => (typed.get(name) ?? "string") === "string"));
}

/** A column that is gone fails its rules. A name that neither the table nor any rule has is a slip, and would be ignored. */
function assertNamesKnown({ rules, placeholders = [] }: Checks, read: ReadOptions, names: string[]): void {
  const optional = rules.flatMap((rule) => (rule.kind === "columns" && Array.isArray(rule.extra) ? rule.extra : []));
  const known = [...new Set([...names, ...rules.flatMap(columnsOfRule), ...optional])];
  assertColumnsExist(read, known);
  for (const { column } of placeholders) columnPosition(column, known, "placeholders");
}

/** JSON has no dates, so its reader makes them of ISO 8601 text. Where a rule wants that text, it is read again. */
async function withDatesAsWritten(data: TableData, asText: ReadonlySet<string>, call: Call): Promise<TableData> {
  const isWanted = ({ name, typed }: TableColumn): boolean =>
    asText.has(name) && (typed.kind === "Date" || typed.kind === "Datetime");
  if (!data.columns.some(isWanted)) return data;
  const written = await loadTable(new Table(data), call, true);
  return { ...data, columns: data.columns.map((column, at) => (isWanted(column) ? written.columns[at] : column)) };
}

export async function readForChecks(source: Source, checks: Checks, call: Call): Promise<TableData> {
  const isReadable = !(source instanceof Table) || dataOf(source).opened !== undefined;
  const { types = {}, missing, ...plain } = { ...(isReadable && checks.read), ...call.options.read };
  const reading = (read: ReadOptions, from: number, to: number): Call => ({
    ...partOf(call, from, to),
    options: { ...call.options, read },
  });
  const layout = Array.isArray(missing) ? { ...plain, missing } : plain;
  const data = await loadTable(source, reading(wasOpenedWith(layout, source) ? {} : layout, 0, FIRST_UNTIL));
  const names = columnNamesOf(data);
  assertNamesKnown(checks, { types, missing }, names);
  if (!data.opened) return data;

  const own = readOfColumns(names, { types, missing });
  const asText = textColumns(checks);
  const declared = new Map([
    ...(isUntyped(data) ? names : []).filter((name) => asText.has(name)).map((name) => [name, "string"] as const),
    ...Object.entries(own.types ?? {}),
  ]);
  const isMistyped = data.columns.some(
    ({ name, typed }) => declared.has(name) && declared.get(name) !== columnType(typed),
  );
  const hasSpellings = isRecord(own.missing) && Object.keys(own.missing).length > 0;
  const read = { types: Object.fromEntries(declared), ...(hasSpellings && { missing: own.missing }) };
  const typed = isMistyped || hasSpellings ? await loadTable(new Table(data), reading(read, FIRST_UNTIL, 1)) : data;
  return withDatesAsWritten(typed, asText, reading({}, FIRST_UNTIL, 1));
}
