import { type Bench, race, sizeOf } from "../bench.js";
import { pandasExcel, tabsight } from "../contender.js";
import { type Figure, type Result, type Suite, within } from "../suite.js";
import { orders } from "../tables/orders.js";
import { type Format, tableFile } from "../tables/table-file.js";

const CSV_LIKE = 1.3;

/** Text is compared with plain CSV byte for byte, and the other formats table for table. */
const READS: { format: Format; perByte?: true; goal?: number }[] = [
  { format: "quoted", perByte: true, goal: CSV_LIKE },
  { format: "semicolon", perByte: true, goal: CSV_LIKE },
  { format: "tab", perByte: true },
  { format: "pipe", perByte: true },
  { format: "crlf", perByte: true },
  { format: "day-first", perByte: true },
  { format: "utf-16", perByte: true },
  { format: "ndjson", perByte: true, goal: 3 },
  { format: "json", perByte: true },
  { format: "gzip" },
  { format: "parquet" },
  { format: "arrow" },
];

export async function excelRace(bench: Bench, size: string, rows: number, warmCalls?: number): Promise<Result> {
  const path = await tableFile(orders(bench.rows(rows)), "xlsx");
  const ours = await bench.time(tabsight, { path, only: "read" }, warmCalls);
  return race(`xlsx, ${size}`, ours, await bench.time(pandasExcel, { path }, warmCalls), 5);
}

export const formats: Suite = {
  name: "formats",
  title: "Reading the mixed table in each format",
  async *run(bench) {
    const sizes = [
      { size: "10,000 rows", rows: 10_000, calls: bench.callsForShortWork },
      { size: "1M rows", rows: 1e6, calls: bench.warmCalls },
    ];
    for (const { size, rows, calls } of sizes) {
      const shape = orders(bench.rows(rows));
      const csv = await tableFile(shape);
      const plain = await bench.time(tabsight, { path: csv, only: "read" }, calls);
      for (const { format, perByte, goal } of READS) {
        const path = await tableFile(shape, format);
        const yardstick: Figure = perByte
          ? { ...plain, label: "as many bytes of CSV", value: (plain.value * sizeOf(path).value) / sizeOf(csv).value }
          : { ...plain, label: "CSV" };
        yield within(`${format}, ${size}`, await bench.time(tabsight, { path, only: "read" }, calls), yardstick, goal);
      }
    }
    yield await excelRace(bench, sizes[0].size, sizes[0].rows);
  },
};
