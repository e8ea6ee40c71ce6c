import { DataType, DateUnit, RecordBatchStreamWriter, TimeUnit } from "apache-arrow";
import { TabsightError } from "../errors/tabsight-error.js";
import { layoutOf, propertiesOf } from "../extract/arrow/layout-of.js";
import { unshared } from "../pool/blocks.js";
import { defineKernel } from "../pool/kernel.js";
import type { Runner } from "../pool/runner.js";
import type { OutputColumn } from "./output-column.js";
import { mapBlocks, type RowBlock, rowBlocks } from "./row-blocks.js";
import { tableCutAt } from "./to-arrow-table.js";

const writeRowGroup = defineKernel<{ stream: Uint8Array }, { pages: Uint8Array; footer: Uint8Array }>(
  "write_row_group",
  "parquetwriter",
);
const joinFooters = defineKernel<{ footers: Uint8Array[] }, Uint8Array>("join_footers", "parquetwriter");

/** Large enough to compress well, and small enough to keep every worker busy on a million rows. */
const GROUP_ROWS = 131_072;

/** A zstd-compressed Parquet file. Row groups are encoded in parallel. */
export async function writeParquet(table: readonly OutputColumn[], runner: Runner): Promise<Blob> {
  if (table.length === 0) throw new TabsightError("UNSUPPORTED", "A Parquet file needs at least one column.");
  const columns = table.map(inParquetTypes);
  const blocks = rowBlocks(columns, GROUP_ROWS);
  const { schema, batches } = await tableCutAt(blocks, columns, runner);
  runner.expect(batches.reduce((sum, { data }) => sum + data.byteLength, 0));
  let rowsBefore = 0;
  const ends = batches.map(({ numRows }) => {
    rowsBefore += numRows;
    return rowsBefore;
  });

  const groups = await mapBlocks(blocks.length > 0 ? blocks : [[0, 0]], runner, async ([start, end]: RowBlock) => {
    await runner.pause();
    const stream = new RecordBatchStreamWriter().reset(undefined, schema);
    stream.writeAll(batches.filter((_, position) => ends[position] > start && ends[position] <= end));
    const { pages, footer } = await runner.run(writeRowGroup, { stream: stream.toUint8Array(true) });
    return { pages: new Blob([unshared(pages)]), footer };
  });
  const footer = await runner.run(joinFooters, { footers: groups.map((group) => group.footer) });
  const parts = ["PAR1", ...groups.map(({ pages }) => pages), unshared(footer)];
  return new Blob(parts, { type: "application/vnd.apache.parquet" });
}

/** Writes a column from its values where Parquet has no match for its Arrow type. */
function inParquetTypes(column: OutputColumn): OutputColumn {
  const field = column.arrow?.field;
  if (!field) return column;
  // Parquet stores views as any other text, and each row group would carry all the buffers that they refer to.
  const isKept = hasParquetType(field.type) && layoutOf(field).via !== "views";
  return isKept ? column : { name: column.name, typed: column.typed, sourceType: field.type };
}

/** The others would be refused, or stored as bare integers that only Arrow's readers take for times. */
function hasParquetType(type: DataType): boolean {
  const { unit, children, dictionary, byteWidth } = propertiesOf(type);
  if (DataType.isTimestamp(type) || DataType.isTime(type)) return unit !== TimeUnit.SECOND;
  if (DataType.isDate(type)) return unit === DateUnit.DAY;
  if (DataType.isDictionary(type)) return !propertiesOf(dictionary).children && hasParquetType(dictionary);
  if (DataType.isUnion(type) || DataType.isInterval(type) || children?.length === 0 || byteWidth === 0) return false;
  return children?.every((child) => hasParquetType(child.type)) ?? true;
}
