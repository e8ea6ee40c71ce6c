import { tableToIPC } from "apache-arrow";
import { messageOf, TabsightError } from "../errors/tabsight-error.js";
import { unshared } from "../pool/blocks.js";
import type { Runner } from "../pool/runner.js";
import { withOneDictionary } from "./one-dictionary.js";
import type { OutputColumn } from "./output-column.js";
import { toArrowTable } from "./to-arrow-table.js";

/** An uncompressed Arrow IPC file, which is also Feather version 2. */
export async function writeArrow(table: readonly OutputColumn[], runner: Runner): Promise<Blob> {
  const columns = await Promise.all(
    table.map(async (column) => ({
      ...column,
      arrow: column.arrow && (await withOneDictionary(column.arrow, runner)),
    })),
  );
  const batches = await toArrowTable(columns, runner);
  try {
    return new Blob([unshared(tableToIPC(batches, "file"))], { type: "application/vnd.apache.arrow.file" });
  } catch (cause) {
    const message = `The table cannot be written as an Arrow file (${messageOf(cause)}). Write Parquet.`;
    throw new TabsightError("WRITE_FAILED", message, { cause });
  }
}
