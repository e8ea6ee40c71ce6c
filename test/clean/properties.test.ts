import * as arrow from "apache-arrow";
import { describe, expect, it } from "vitest";
import { clean, planClean } from "../../ts/clean/clean.js";
import { csv, range, seededRandom } from "../support/tables.js";
import { expectAccounted } from "./accounting.js";
import { changesIn, cleaned } from "./cleaned.js";

const EVERYTHING = { stringCase: "lower", castThreshold: 0.9, dropDuplicates: true, impute: "auto", outliers: "clip" };

/** Text with stray spaces, spellings of missing, empty rows and repeats. */
function dirtyRows(seed) {
  const random = seededRandom(seed);
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  const makers = {
    OrderID: () => String(Math.floor(random() ** 6 * 5000)),
    "Unit Price": () => pick(["", "$"]) + (random() * 100).toFixed(pick([0, 2])),
    zip: () => pick(["02115", "10001"]),
    Paid: () => pick(["yes", "No", "TRUE"]),
    Day: () => `2024-01-${10 + Math.floor(random() * 20)}${random() < 0.02 ? " 10:30:00" : ""}`,
    Pain: () => pick(["Mild", "Severe", "None"]),
    Country: () => pick(["DE", "FR", "NA", "ZA"]),
    Mostly: () => (random() < 0.03 ? "apple" : String(Math.floor(random() * 9))),
    Void: () => null,
  };
  const gap = () => pick([null, "N/A", " ", "-", "?"]);
  const padded = (text) => (text && random() < 0.2 ? `${pick(["", "\u00a0"])}${text} ` : text);
  const rows = [];
  while (rows.length < 30 + 20 * seed) {
    const gapShare = random() < 0.05 ? 1 : 0.1;
    const cells = Object.entries(makers).map(([name, make]) => [name, padded(random() < gapShare ? gap() : make())]);
    rows.push(rows.length > 0 && random() < 0.05 ? pick(rows) : Object.fromEntries(cells));
  }
  return rows;
}

const csvOf = (rows) => csv(Object.keys(rows[0]).join(), ...rows.map((row) => Object.values(row).join()));

function arrowOf(rows, batchRows, type) {
  const vectors = Object.keys(rows[0]).map((name) => [
    name,
    arrow.vectorFromArray(
      rows.map((row) => row[name]),
      type(),
    ),
  ]);
  const whole = new arrow.Table(Object.fromEntries(vectors));
  const starts = range(Math.ceil(rows.length / batchRows), (batch) => batch * batchRows);
  return new arrow.Table(starts.flatMap((start) => whole.slice(start, start + batchRows).batches));
}

describe.each(range(6))("dirty table %i", (seed) => {
  const rows = dirtyRows(seed);

  it("changes by exactly what the audit says", async () => {
    const result = await cleaned(csvOf(rows));
    expectAccounted(rows, result);
    const distinct = new Set(result.rows.map((row) => JSON.stringify(row)));
    expect(result.audit.duplicatesDetected).toBe(result.rows.length - distinct.size);
  });

  it("is planned as it is run, in plain data", async () => {
    const { audit } = await clean(csvOf(rows), EVERYTHING);
    expect(JSON.parse(JSON.stringify(await planClean(csvOf(rows), EVERYTHING)))).toStrictEqual(audit);
  });

  it("is not changed by a second run, and reads back from CSV", async () => {
    const first = await cleaned(csvOf(rows));
    for (const source of [first.table, await first.table.toArrow()]) {
      expect(changesIn(await planClean(source))).toEqual([]);
    }
    expect((await cleaned(await first.table.toCsv())).rows).toEqual(first.rows);
  });

  it("gives the same bytes for any chunks and workers", async () => {
    const bytesOf = async (source, workers) => {
      const { table, audit } = await clean(source, { ...EVERYTHING, workers });
      const file = Buffer.from(await (await table.toArrowFile()).arrayBuffer());
      return [
        JSON.stringify({ ...audit, source: undefined }),
        await (await table.toCsv()).text(),
        file.toString("hex"),
      ];
    };
    const expected = await bytesOf(csvOf(rows), 0);
    expect(
      await bytesOf(
        arrowOf(rows, 7, () => new arrow.Utf8()),
        2,
      ),
    ).toEqual(expected);
    const dictionary = () => new arrow.Dictionary(new arrow.Utf8(), new arrow.Int32());
    expect(await bytesOf(arrowOf(rows, 13, dictionary), 0)).toEqual(expected);
  });
});

it.each([{}, { dropDuplicates: true }])(
  "gives back identical the columns that no step changes: %j",
  async (options) => {
    const column = (values, type) => arrow.vectorFromArray([...values, values[0]], type);
    const table = new arrow.Table({
      big: column([2n ** 63n + 1n, 1n], new arrow.Uint64()),
      small: column([1, null], new arrow.Int8()),
      single: column([0.1, -0], new arrow.Float32()),
      day: column([new Date(0), null], new arrow.DateDay()),
      stamp: column([new Date(0), new Date(1)], new arrow.TimestampMillisecond("Europe/Oslo")),
      wait: column([5n, null], new arrow.DurationNanosecond()),
      label: column(["a", "b"], new arrow.Dictionary(new arrow.Utf8(), new arrow.Int8())),
      list: column([[" a "], []], new arrow.List(new arrow.Field("item", new arrow.Utf8(), true))),
    });
    const result = await (await clean(table, options)).table.toArrow();
    const described = (some) => [some.schema.fields.map(String), some.toArray().map(String)];
    expect(described(result)).toEqual(described(table.slice(0, options.dropDuplicates ? 2 : 3)));
  },
);

it("reports its progress and timings, and can be cancelled", async () => {
  const stages = new Set();
  const audit = await planClean({ a: ["1"] }, { timings: true, onProgress: ({ stage }) => stages.add(stage) });
  expect([...stages]).toEqual(["read", "clean", "done"]);
  expect(audit.timings.cast).toBeGreaterThan(0);
  await expect(clean({ a: [1] }, { signal: AbortSignal.abort() })).rejects.toMatchObject({ code: "ABORTED" });
});
