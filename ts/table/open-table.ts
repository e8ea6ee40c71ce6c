import { runCall } from "./call.js";
import { loadTable, type Source } from "./load-table.js";
import { SOURCE_RULES, type SourceOptions } from "./source-options.js";
import { Table } from "./table.js";

/** Reads a source once. The result is a source for every other call. */
export const openTable = (source: Source, options: SourceOptions = {}): Promise<Table> =>
  runCall(options, SOURCE_RULES, async (call) => new Table(await loadTable(source, call), options.workers));
