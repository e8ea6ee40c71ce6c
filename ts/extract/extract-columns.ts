import type { TypedCol } from "../column/typed-col.js";
import type { Runner } from "../pool/runner.js";
import type { RawTable } from "../read/raw-table.js";

/** Every column as analysis knows it, in the table's order. */
export async function extractColumns(table: RawTable, runner: Runner): Promise<TypedCol[]> {
  return Promise.all(
    table.columns.map(async (column) => {
      if ("typed" in column) return column.typed;
      const { extractArrow } = await import("./arrow/extract-arrow.js");
      return extractArrow(column.name, column.arrow, runner);
    }),
  );
}
