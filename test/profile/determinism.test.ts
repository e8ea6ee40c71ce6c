import { readFileSync } from "node:fs";
import { Readable } from "node:stream";
import { pathToFileURL } from "node:url";
import * as arrow from "apache-arrow";
import fc from "fast-check";
import { expect, test } from "vitest";
import { sampleRows } from "../../ts/index/sample-rows.js";
import { openTable, profile } from "../../ts/index.js";
import { tabsight } from "../support/run-command.js";
import { examplePath, orders } from "../support/tables.js";

const json = async (source, options) => JSON.stringify(await profile(source, options));
const table = fc.tuple(fc.constantFrom(1, 40, 700, 20_000), fc.nat()).map(([rows, seed]) => orders(rows, seed));
const options = fc.record(
  { budget: fc.constantFrom("quick", "standard", "deep"), target: fc.constant("gross") },
  { requiredKeys: [] },
);

test("the number of workers changes no byte", async () => {
  const property = fc.asyncProperty(
    table,
    options,
    fc.integer({ min: 1, max: 8 }),
    async (columns, options, workers) => {
      expect(await json(columns, { ...options, workers })).toBe(await json(columns, { ...options, workers: 0 }));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 10, endOnFailure: true });
});

test("the layout of chunks changes no byte", async () => {
  const property = fc.asyncProperty(
    table,
    options,
    fc.array(fc.double({ min: 0, max: 1, noNaN: true })),
    async (columns, options, shares) => {
      const whole = await (await openTable(columns)).toArrow();
      const cuts = [0, ...shares.sort((a, b) => a - b), 1].map((share) => Math.round(share * whole.numRows));
      const pieces = new arrow.Table(
        whole.schema,
        cuts.slice(1).flatMap((end, at) => whole.slice(cuts[at], end).batches),
      );
      expect(await json(pieces, options)).toBe(await json(whole, options));
    },
  );
  await fc.assert(property, { seed: 2, numRuns: 10, endOnFailure: true });
});

test("the same content gives the same bytes however it arrives", async () => {
  const bytes = readFileSync(examplePath);
  const sources = [
    bytes,
    new Uint8Array(bytes).buffer,
    new Blob([bytes]),
    new Response(bytes),
    new Blob([bytes]).stream(),
    Readable.from([bytes.subarray(0, 999), bytes.subarray(999)]),
    pathToFileURL(examplePath),
    await openTable(examplePath),
  ];
  const expected = await json(examplePath);
  for (const source of sources) expect(await json(source)).toBe(expected);
  expect(bytes.equals(readFileSync(examplePath))).toBe(true);
});

test.each(["json", "text", "markdown"])("the time zone and the locale change no byte of %s", async (format) => {
  const input = Buffer.from(await (await (await openTable(orders(2000))).toCsv()).arrayBuffer());
  const places = [
    ["UTC", "C"],
    ["America/New_York", "tr_TR.UTF-8"],
    ["Asia/Kathmandu", "de_DE.UTF-8"],
  ];
  const outputs = places.map(([TZ, LC_ALL]) => tabsight(["--format", format], { input, env: { TZ, LC_ALL } }).stdout);
  expect(outputs[0]).toContain("gross = ");
  expect(new Set(outputs).size).toBe(1);
});

test("a clock time that a zone skips stays as it was written", () => {
  const input = "at\n2024-03-10 02:30\n";
  const { stdout } = tabsight(["--format", "json"], { input, env: { TZ: "America/New_York" } });
  expect(JSON.parse(stdout).columns[0].min).toBe("2024-03-10T02:30:00");
});

test("the sampler takes one row from each stratum, and keeps to no weekday", () => {
  const rows = sampleRows(7000, 1000);
  expect(rows.every((row, stratum) => Math.floor(row / 7) === stratum)).toBe(true);
  const weekdays = [0, 1, 2, 3, 4, 5, 6].map((day) => rows.filter((row) => row % 7 === day).length);
  expect(Math.min(...weekdays)).toBeGreaterThan(100);
  expect([...sampleRows(3, 1000)]).toEqual([0, 1, 2]);
});
