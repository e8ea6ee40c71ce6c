import fc from "fast-check";
import { expect, test } from "vitest";
import { writeCsv } from "../../ts/write/write-csv.js";
import { parquetOf } from "../formats/duckdb.js";
import { readTable, withRunner } from "../formats/read-table.js";

async function csvOf(source, options, workers) {
  const { columns } = await readTable(source);
  const { blob, escapedCells } = await withRunner((runner) => writeCsv(columns, runner, options), workers);
  return { text: await blob.text(), escapedCells };
}

test("formulas are escaped and counted, and numbers and phone numbers are not", async () => {
  const source = { "=name": ["=1+1", "@x", "+49 (30) 555-0100", " -cmd"], n: [-1, 2, 3, 4] };
  expect(await csvOf(source)).toEqual({
    text: `"'=name",n\n"'=1+1",-1\n"'@x",2\n+49 (30) 555-0100,3\n"' -cmd",4\n`,
    escapedCells: 4,
  });
  expect(await csvOf({ a: ["=1+1"] }, { escapeFormulas: false })).toEqual({ text: "a\n=1+1\n", escapedCells: 0 });
});

test("a cell is quoted wherever any usual separator could split it", async () => {
  const { text } = await csvOf({ a: ['say "hi"', "x;=1", "two\nlines", "", null], b: [1, 2, 3, 4, 5] });
  expect(text).toBe('a,b\n"say ""hi""",1\n"x;=1",2\n"two\nlines",3\n"",4\n,5\n');
});

test("a missing cell in a single column does not become a blank line", async () => {
  expect((await csvOf({ a: [1, null] })).text).toBe('a\n1\n""\n');
});

test("every type keeps every digit", async () => {
  const path = await parquetOf(`SELECT 18446744073709551615::UBIGINT a, 2::DOUBLE b, 0.1::FLOAT c, -0.05 d,
    1234567890123456789012345.6 e, true f, DATE '0001-01-01' g, TIMESTAMP_NS '1969-12-31 23:59:59.000000001' h,
    TIMESTAMPTZ '2024-01-01 00:00:00Z' i, [1, 2] j, '\\xFF'::BLOB k`);
  expect((await csvOf(path)).text.split("\n")[1]).toBe(
    '18446744073709551615,2.0,0.1,-0.05,1234567890123456789012345.6,true,0001-01-01,1969-12-31T23:59:59.000000001,2024-01-01T00:00:00Z,"[1,2]",ff',
  );
});

test("rows stay in order over many blocks and workers, large dictionaries included", async () => {
  const path = await parquetOf(
    "SELECT i, 'k' || i % 20000 AS k FROM range(600000) t(i)",
    "DICTIONARY_SIZE_LIMIT 50000",
  );
  const lines = (await csvOf(path, {}, 2)).text.split("\n").slice(1, -1);
  expect(lines.filter((line, row) => line === `${row},k${row % 20_000}`)).toHaveLength(600_000);
});

test("what is written reads back as the same table", async () => {
  const text = fc.string({ unit: fc.constantFrom(...'a,;"\n\r é#|') }).map((inner) => `x${inner}x`);
  const row = fc.record({
    i: fc.bigInt({ min: -(2n ** 63n), max: 2n ** 63n - 1n }),
    f: fc.double({ noNaN: true }),
    text,
  });
  const property = fc.asyncProperty(fc.array(row, { minLength: 1 }), async (rows) => {
    const source = [{ i: 1n, f: 0.5, text: "first" }, ...rows];
    const table = await readTable(Buffer.from((await csvOf(source)).text), { read: { delimiter: ",", header: true } });
    expect(table.cells()).toEqual((await readTable(source)).cells());
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});
