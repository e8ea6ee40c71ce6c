// A cell that does not fit its type, or a column that is gone, must be a failed rule and not a failed read. So types
// are first left to the reader, and only what it then got wrong makes it read again.
import { columnType } from "../column/typed-col.js";
import { isRecord } from "../errors/option-rules.js";
import { columnPosition } from "../errors/unknown-name.js";
import { readOfColumns } from "../read/read-of-columns.js";
import type { ReadOptions } from "../read/read-options.js";
import { assertColumnsExist } from "../read/text/column-plan.js";
import { type Call, partOf } from "../table/call.js";
import { loadTable, type Source } from "../table/load-table.js";
import { dataOf, Table } from "../table/table.js";
import { columnNamesOf, type TableData } from "../table/table-data.js";
import type { Checks } from "./checks.js";
import { columnsOfRule } from "./rules/kinds.js";

/** In a sheet, or in delimited files, a cell is whatever it is read as, so that 94103 can be text. */
const isUntyped = ({ source }: TableData): boolean => source.format === "xlsx" || source.read.delimiter !== undefined;

/** The columns that rules take for text. */
function textColumns({ rules }: Checks): Set<string> {
  const typed = new Map(rules.flatMap((rule) => (rule.kind === "type" ? [[rule.column, rule.type]] : [])));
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

export async function readForChecks(source: Source, checks: Checks, call: Call): Promise<TableData> {
  const isReadable = !(source instanceof Table) || dataOf(source).opened !== undefined;
  const { types = {}, missing, ...plain } = { ...(isReadable && checks.read), ...call.options.read };
  const reading = (read: ReadOptions, from: number, to: number): Call => ({
    ...partOf(call, from, to),
    options: { ...call.options, read },
  });
  const data = await loadTable(source, reading(Array.isArray(missing) ? { ...plain, missing } : plain, 0, 0.7));
  const names = columnNamesOf(data);
  assertNamesKnown(checks, { types, missing }, names);
  if (!data.opened) return data;

  const own = readOfColumns(names, { types, missing });
  const asText = isUntyped(data) ? textColumns(checks) : new Set();
  const declared = new Map([
    ...names.filter((name) => asText.has(name)).map((name) => [name, "string"] as const),
    ...Object.entries(own.types ?? {}),
  ]);
  const isMistyped = data.columns.some(
    ({ name, typed }) => declared.has(name) && declared.get(name) !== columnType(typed),
  );
  const hasSpellings = isRecord(own.missing) && Object.keys(own.missing).length > 0;
  if (!isMistyped && !hasSpellings) return data;
  const read = { types: Object.fromEntries(declared), ...(hasSpellings && { missing: own.missing }) };
  return loadTable(new Table(data), reading(read, 0.7, 1));
}
