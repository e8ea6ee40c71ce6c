import { readFileSync } from "node:fs";
import { tableFromIPC } from "apache-arrow";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { memorySource } from "../../ts/read/byte-source.js";
import { readParquetFooter } from "../../ts/read/parquet/read-footer.js";
import { readParquetColumns } from "../../ts/read/parquet/read-parquet.js";
import { parquetOf } from "./duckdb.js";
import { cellsOf, readTable, refusal, requestOf, withRunner } from "./read-table.js";

const MIXED = "SELECT i, 'k' || i % 3 AS label, if(i % 5 = 0, NULL, 'v' || i) AS text FROM range(50000) t(i)";

test.each(["uncompressed", "snappy", "gzip", "zstd", "brotli", "lz4"])(
  "%s row groups are read in order",
  async (codec) => {
    const path = await parquetOf(MIXED, `COMPRESSION ${codec}, ROW_GROUP_SIZE 4096`);
    const [numbers, labels, text] = (await readTable(path, { workers: codec === "zstd" ? 2 : 0 })).cells();
    const isRight = (i, row) => i === row && labels[row] === `k${i % 3}` && text[row] === (i % 5 ? `v${i}` : null);
    expect(numbers.filter(isRight)).toHaveLength(50_000);
  },
);

test("dictionary strings stay dictionaries", async () => {
  const { typed } = await readTable(await parquetOf(MIXED));
  expect(typed[1].chunks.map(({ offsets, indices }) => [offsets.length, indices.BYTES_PER_ELEMENT])).toEqual([[4, 1]]);
});

test.each([
  ["18446744073709551615::UBIGINT", "integer", "18446744073709551615"],
  ["12345678901234567.89::DECIMAL(38, 2)", "decimal", "12345678901234567.89"],
  ["DATE '9999-12-31'", "date", "9999-12-31"],
  ["TIMESTAMP_NS '2024-03-10 02:30:00.123456789'", "datetime", "2024-03-10T02:30:00.123456789"],
  ["TIMESTAMPTZ '2024-03-10 02:30:00+01'", "datetime", "2024-03-10T01:30:00Z"],
  ["TIME '23:59:01.5'", "string", "23:59:01.500"],
  ["UUID '123e4567-e89b-12d3-a456-426614174000'", "string", "123e4567-e89b-12d3-a456-426614174000"],
  ["'b'::ENUM('a', 'b')", "string", "b"],
  ["INTERVAL '1 month 2 days'", "other", "010000000200000000000000"],
  ["{x: [1, NULL], y: MAP {2: 'b', 1: 'a'}}", "other", '{"x":[1,null],"y":{"1":"a","2":"b"}}'],
])("%s is read exactly", async (value, type, cell) => {
  const table = await readTable(await parquetOf(`SELECT ${value} AS a UNION ALL SELECT NULL`));
  expect([table.types[0], table.cells()[0]]).toEqual([type, [cell, null]]);
});

test("a file with no rows keeps its types", async () => {
  const table = await readTable(await parquetOf(`${MIXED} LIMIT 0`));
  expect([table.raw.rowCount, table.types]).toEqual([0, ["integer", "string", "string"]]);
});

test("the footer alone gives the rows and the schema, and then one column costs only its own bytes", async () => {
  const file = memorySource(readFileSync(await parquetOf(MIXED)));
  let bytesRead = 0;
  const lazy = (start, end) => {
    bytesRead += end - start;
    return file.lazy(start, end);
  };
  await withRunner(async (runner) => {
    const footer = await readParquetFooter({ ...file, lazy }, runner);
    expect([footer.rowCount, tableFromIPC(footer.schema).schema.fields.join()]).toEqual([
      50_000,
      "i: Int64,label: Utf8,text: Utf8",
    ]);
    const [label] = await readParquetColumns({ ...file, lazy }, footer, [1], requestOf(runner));
    expect(cellsOf(label.typed).slice(0, 4)).toEqual(["k0", "k1", "k2", "k0"]);
  });
  expect(bytesRead).toBeLessThan(file.size / 20);
});

describe("refusals", () => {
  test("a cut-off file", async () => {
    const bytes = readFileSync(await parquetOf(MIXED));
    for (const length of [5, 1000, bytes.length - 1]) {
      await expect(readTable(bytes.subarray(0, length))).rejects.toMatchObject(
        refusal("MALFORMED_FILE", /Parquet file is cut off/),
      );
    }
  });

  test.each(["maxRows", "maxBytes"])("a small file that declares more than %s", async (limit) => {
    const path = await parquetOf("SELECT 1 AS a FROM range(200000)");
    const reading = readTable(path, { limits: { [limit]: 100_000 } });
    await expect(reading).rejects.toMatchObject(refusal("LIMIT_EXCEEDED", new RegExp(limit)));
  });

  test("a file with any one byte changed is read or refused with a cause", async () => {
    const file = new Uint8Array(readFileSync(await parquetOf(`SELECT *, [i, NULL] AS list FROM (${MIXED} LIMIT 40)`)));
    const property = fc.asyncProperty(fc.nat(file.length - 9), fc.nat(255), async (place, byte) => {
      const outcome = await readTable(file.with(place + 8, byte)).then(
        ({ cells }) => cells(),
        (error) => error,
      );
      if (outcome instanceof Error)
        expect(outcome.code, outcome.stack).toMatch(/MALFORMED_FILE|UNSUPPORTED|LIMIT_EXCEEDED|ENCRYPTED/);
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
