import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Int8, Table, TimestampSecond, vectorFromArray } from "apache-arrow";
import { expect, test } from "vitest";
import { writeParquet } from "../../ts/write/write-parquet.js";
import { parquetOf, query } from "../formats/duckdb.js";
import { readTable, withRunner } from "../formats/read-table.js";
import { scratchFolder } from "../support/scratch.js";

async function written(columns, workers) {
  const path = join(scratchFolder(), "written.parquet");
  const blob = await withRunner((runner) => writeParquet(columns, runner), workers);
  writeFileSync(path, Buffer.from(await blob.arrayBuffer()));
  return path;
}

const typesOf = async (path) => (await query(`DESCRIBE FROM '${path}'`)).map(([, type]) => type);

test("DuckDB reads back the same types and rows, over several row groups", async () => {
  const source = await parquetOf(`SELECT i, (i % 100)::TINYINT a, i / 7 b, (i / 100)::DECIMAL(12, 2) c, 'k' || i % 9 d,
    if(i % 3 = 0, NULL, 'v' || i) e, i % 2 = 0 f, DATE '2020-01-01' + (i % 999)::INT g, to_timestamp(i) h, [i, NULL] j,
    {z: i % 5} k, md5(i::TEXT)::UUID l FROM range(140000) t(i)`);
  const path = await written((await readTable(source)).columns, 2);
  expect(await typesOf(path)).toEqual(await typesOf(source));
  const same = `SELECT count(*) FILTER (x IS NOT DISTINCT FROM y) FROM '${source}' x POSITIONAL JOIN '${path}' y`;
  expect(await query(same)).toEqual([[140_000n]]);
  const groups = `SELECT stats_min_value FROM parquet_metadata('${path}') WHERE path_in_schema = 'i'`;
  expect((await query(groups)).flat()).toEqual(["0", "131072"]);
});

test("a CSV file's columns get Parquet's own types", async () => {
  const { columns } = await readTable(Buffer.from("a,b,c,d,e,f\n1,1.5,007,true,2024-01-02,2024-01-02 03:04:05\n"));
  const path = await written(columns);
  expect(await typesOf(path)).toEqual(["BIGINT", "DOUBLE", "VARCHAR", "BOOLEAN", "DATE", "TIMESTAMP"]);
  expect(await query(`FROM '${path}'`)).toEqual([
    [1n, 1.5, "007", true, new Date("2024-01-02"), new Date("2024-01-02T03:04:05Z")],
  ]);
});

test("timestamps in seconds stay timestamps", async () => {
  const { columns } = await readTable(new Table({ at: vectorFromArray([5000], new TimestampSecond()) }));
  expect(await query(`FROM '${await written(columns)}'`)).toEqual([[new Date(5000)]]);
});

test("a changed column keeps its source's type where its values still fit", async () => {
  const { columns } = await readTable({ fits: [127, null], grew: [128, 0] });
  expect(await typesOf(await written(columns.map((column) => ({ ...column, sourceType: new Int8() }))))).toEqual([
    "TINYINT",
    "BIGINT",
  ]);
});

test("a table with no rows keeps its columns", async () => {
  const path = await written((await readTable({ a: new Float64Array(0) })).columns);
  expect([await typesOf(path), await query(`FROM '${path}'`)]).toEqual([["DOUBLE"], []]);
});
