import { settlingOptions } from "../dataset/settling-options.js";
import { TabsightError } from "../errors/tabsight-error.js";
import { columnPosition } from "../errors/unknown-name.js";
import type { Frame } from "../frame/frame.js";
import { frameOf } from "../profile/frame-of.js";
import { hintsFor } from "../profile/hints-for.js";
import { checkColumnNames } from "../profile/profile-options.js";
import { type Call, partOf } from "../table/call.js";
import { loadTable, type Source } from "../table/load-table.js";
import { Table } from "../table/table.js";
import { columnNamesOf, type TableData } from "../table/table-data.js";
import { awaitBoth, type Both, mapBoth } from "./both.js";
import type { CompareOptions } from "./compare-options.js";

export interface OpenedTable {
  data: TableData;
  frame: Frame;
}

async function load(source: Source, which: string, call: Call): Promise<TableData> {
  try {
    return await loadTable(source, call);
  } catch (error) {
    if (!(error instanceof TabsightError) || error.code === "ABORTED") throw error;
    throw new TabsightError(error.code, `In the ${which} table: ${error.message}`, error);
  }
}

/** A short file may not show its order of day and month, or its decimal mark. Its text is then no change of type. */
async function settledBy(other: TableData, data: TableData, call: Call): Promise<TableData> {
  const read = settlingOptions(data.notes, other.source.read);
  if (!data.opened || Object.keys(read).length === 0) return data;
  return loadTable(new Table(data), { ...call, options: { ...call.options, read }, progress() {} });
}

function checkRenamed(renamed: Record<string, string>, names: Both<string[]>): void {
  const taken = new Set<string>();
  for (const [from, to] of Object.entries(renamed)) {
    columnPosition(from, names.before, "renamed");
    columnPosition(to, names.after, "renamed");
    if (taken.has(to)) {
      const message = `\`renamed\` gives two columns the name ${JSON.stringify(to)}. Keep one of them.`;
      throw new TabsightError("INVALID_OPTION", message, { option: "renamed" });
    }
    taken.add(to);
  }
}

/** Reads and indexes both tables. */
export async function openTables(
  sources: Both<Source>,
  options: CompareOptions,
  call: Call,
): Promise<Both<OpenedTable>> {
  const before = await load(sources.before, "first", partOf(call, 0, 0.3));
  const after = await load(sources.after, "second", partOf(call, 0.3, 0.6));
  const names = mapBoth({ before, after }, columnNamesOf);
  checkColumnNames(options, [...new Set([...names.before, ...names.after])]);
  checkRenamed(options.renamed ?? {}, names);
  const opened = mapBoth({ before, after }, async (loaded, side) => {
    const data = await settledBy(side === "before" ? after : before, loaded, call);
    const hints = hintsFor(options.hints ?? {}, new Set(names[side]));
    return { data, frame: await frameOf(data, { budget: options.budget, hints }, call) };
  });
  return awaitBoth(opened);
}
