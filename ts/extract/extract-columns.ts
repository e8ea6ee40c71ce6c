import type { TypedCol } from "../column/typed-col.js";
import { TabsightError } from "../errors/tabsight-error.js";
import type { Runner } from "../pool/runner.js";
import type { RawTable } from "../read/raw-table.js";

/** Every column as analysis knows it, in the table's order. */
export async function extractColumns(table: RawTable, runner: Runner): Promise<TypedCol[]> {
  await runner.pause();
  return table.columns.map((column) => {
    if ("typed" in column) return column.typed;
    throw new TabsightError("UNSUPPORTED", "This build does not read Arrow columns.");
  });
}
