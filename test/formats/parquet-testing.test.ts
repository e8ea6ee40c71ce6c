import { expect, test } from "vitest";
import { describeWithSharedData, sharedPath } from "../support/shared-data.js";
import { query } from "./duckdb.js";
import { parquetFiles } from "./format-files.js";
import { readTable, refusal } from "./read-table.js";

const pathOf = (name) => sharedPath(`formats/parquet-testing/${name}`);

const REFUSED = new Map([
  ["datapage_v1-corrupt-checksum.parquet", refusal("MALFORMED_FILE", /checksum/)],
  ["rle-dict-uncompressed-corrupt-checksum.parquet", refusal("MALFORMED_FILE", /checksum/)],
  ["nation.dict-malformed.parquet", refusal("MALFORMED_FILE", /column "name"/)],
  ["large_string_map.brotli.parquet", refusal("LIMIT_EXCEEDED", /"arr" declares \d{10} bytes/)],
  ["uniform_encryption.parquet.encrypted", refusal("ENCRYPTED", /encrypted/)],
  ["encrypt_columns_plaintext_footer.parquet.encrypted", refusal("ENCRYPTED", /encrypted/)],
]);

/** DuckDB misreads or refuses these, so each has a test of its own. */
const BEYOND_DUCKDB = ["byte_stream_split_extended.gzip", "int96_from_spark", "map_no_value"];

/** Whether a cell, or a part of a nested one, is the value that DuckDB gives. */
function matches(cell, value) {
  if (value === null || Number.isNaN(value) || cell === null)
    return cell === null && (value === null || Number.isNaN(value));
  if (value instanceof Date) return Date.parse(/T.*\d$/.test(cell) ? `${cell}Z` : cell) === value.getTime();
  if (value instanceof Uint8Array) return cell === Buffer.from(value).toString("hex");
  if (typeof value === "bigint") return BigInt(cell) === value;
  if (typeof value === "number") return Number(cell) === value;
  if (typeof value !== "object") return cell === value;
  const isMap = Array.isArray(value) && !Array.isArray(cell);
  const entries = isMap ? value.map((entry) => [entry.key, entry.value]) : Object.entries(value);
  return Object.keys(cell).length === entries.length && entries.every(([key, part]) => matches(cell[key], part));
}

describeWithSharedData("parquet-testing", () => {
  const compared = parquetFiles().filter(([name]) => !REFUSED.has(`${name}.parquet`) && !BEYOND_DUCKDB.includes(name));

  test.each(compared)("%s gives DuckDB's values", async (_, path) => {
    const [table, rows] = await Promise.all([readTable(path), query(`FROM read_parquet('${path}')`)]);
    expect([table.raw.rowCount, table.names.length]).toEqual([rows.length, rows[0]?.length ?? table.names.length]);
    for (const [position, cells] of table.cells().entries()) {
      const parsed = table.typed[position].encoding === "json" ? cells.map((cell) => JSON.parse(cell)) : cells;
      const row = parsed.findIndex((cell, row) => !matches(cell, rows[row][position]));
      expect(row < 0 ? [] : [parsed[row], rows[row][position]], table.names[position]).toEqual([]);
    }
  });

  test("each byte-stream-split column equals its plain twin", async () => {
    const columns = (await readTable(pathOf("byte_stream_split_extended.gzip.parquet"))).cells();
    const [plain, split] = [0, 1].map((side) => columns.filter((_, position) => position % 2 === side));
    expect([split.length, split]).toEqual([7, plain]);
  });

  test("Spark's timestamps past the range of nanoseconds do not wrap around", async () => {
    const [cells] = (await readTable(pathOf("int96_from_spark.parquet"))).cells();
    expect([cells[0], cells[2], cells[5]]).toEqual([
      "2024-01-01T20:34:56.123456",
      "9999-12-31T03:00:00",
      "+290000-12-30T23:00:00",
    ]);
  });

  test("a map with no values is a list of its keys", async () => {
    const columns = (await readTable(pathOf("map_no_value.parquet"))).cells();
    expect(columns.map(([first]) => first)).toEqual(['{"1":null,"2":null,"3":null}', "[1,2,3]", "[1,2,3]"]);
  });

  test.each([...REFUSED])("%s is refused with its cause", async (name, expected) => {
    await expect(readTable(pathOf(name))).rejects.toMatchObject(expected);
  });
});
