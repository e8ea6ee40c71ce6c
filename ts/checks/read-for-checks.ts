// A cell that does not fit its type, or a column that is gone, must be a failed rule and not a failed read. So types
// are first left to the reader, and only what it then got wrong makes it read again.
import { columnType } from "../column/typed-col.js";
import { isRecord } from "../errors/option-rules.js";
import type { ReadOptions } from "../read/read-options.js";
import { type Call, partOf } from "../table/call.js";
import { loadTable, type Source } from "../table/load-table.js";
import { dataOf, Table } from "../table/table.js";
import { columnNamesOf, type TableData } from "../table/table-data.js";
import type { Checks } from "./checks.js";

/** In a sheet, or in delimited files, a cell is whatever it is read as, so that 94103 can be text. */
const isUntyped = ({ source }: TableData): boolean => source.format === "xlsx" || source.read.delimiter !== undefined;

/** The columns that rules take for text. */
function textColumns({ rules }: Checks): Set<string> {
  const typed = new Map(rules.flatMap((rule) => (rule.kind === "type" ? [[rule.column, rule.type]] : [])));
  const matched = rules.flatMap((rule) => (rule.kind === "pattern" ? [rule.column] : []));
  return new Set([...typed.keys(), ...matched].filter((name) => (typed.get(name) ?? "string") === "string"));
}

export async function readForChecks(source: Source, checks: Checks, call: Call): Promise<TableData> {
  const isReadable = !(source instanceof Table) || dataOf(source).opened !== undefined;
  const { types = {}, missing, ...plain } = { ...(isReadable && checks.read), ...call.options.read };
  const reading = (read: ReadOptions, from: number, to: number): Call => ({
    ...partOf(call, from, to),
    options: { ...call.options, read },
  });
  const data = await loadTable(source, reading(Array.isArray(missing) ? { ...plain, missing } : plain, 0, 0.7));
  if (!data.opened) return data;

  const names = new Set(columnNamesOf(data));
  const ofPresent = <Value>(byName: Record<string, Value>): [string, Value][] =>
    Object.entries(byName).filter(([name]) => names.has(name));
  const asText = isUntyped(data) ? textColumns(checks) : new Set();
  const declared = new Map([
    ...[...names].filter((name) => asText.has(name)).map((name) => [name, "string"] as const),
    ...ofPresent(types),
  ]);
  const isMistyped = data.columns.some(
    ({ name, typed }) => declared.has(name) && declared.get(name) !== columnType(typed),
  );
  const spellings = isRecord(missing) ? ofPresent(missing as Record<string, string[]>) : [];
  if (!isMistyped && spellings.length === 0) return data;
  const read = {
    types: Object.fromEntries(declared),
    ...(spellings.length > 0 && { missing: Object.fromEntries(spellings) }),
  };
  return loadTable(new Table(data), reading(read, 0.7, 1));
}
