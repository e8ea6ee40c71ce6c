import { TabsightError } from "../errors/tabsight-error.js";
import { byteWeight, unshared } from "../pool/blocks.js";
import { defineKernel } from "../pool/kernel.js";
import type { Runner } from "../pool/runner.js";
import { type OutputColumn, rowCountOfAll } from "./output-column.js";
import { type WrittenColumn, writtenColumn } from "./write-kernels.js";

const writeWorkbook = defineKernel<{ names: string[]; columns: WrittenColumn[] }, Uint8Array>(
  "write_workbook",
  "workbook",
);

/** A sheet's size, less the header's row. */
const MOST_ROWS = 1_048_575;
const MOST_COLUMNS = 16_384;

/** A workbook of one sheet. Text is written as text, so nothing in it can run as a formula. */
export async function writeXlsx(table: readonly OutputColumn[], runner: Runner): Promise<Blob> {
  const rowCount = rowCountOfAll(table);
  if (rowCount > MOST_ROWS || table.length > MOST_COLUMNS) {
    const message = `A sheet holds ${MOST_ROWS} rows and ${MOST_COLUMNS} columns, and the table has ${rowCount} and ${table.length}. Write CSV or Parquet.`;
    throw new TabsightError("LIMIT_EXCEEDED", message);
  }
  const columns = table.map(({ typed }) => writtenColumn(typed));
  runner.expect(byteWeight(columns));
  const bytes = await runner.run(writeWorkbook, { names: table.map(({ name }) => name), columns });
  return new Blob([unshared(bytes)], { type: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet" });
}
