import fc from "fast-check";
import { expect, test } from "vitest";
import { csv, json } from "./read-text.js";

const SETTINGS = { seed: 20_240_131, numRuns: 150 };

const instant = fc.date({ min: new Date("1800-01-01"), max: new Date("2200-01-01"), noInvalidDate: true });
const awkward = fc.string({ unit: fc.constantFrom(...'ab ,;|\t"\n\r#{}[]\\é😀'), maxLength: 40 });
const VALUES = {
  integer: fc.oneof(fc.integer({ min: -99, max: 99 }), fc.maxSafeInteger()),
  float: fc.oneof(
    fc.integer().map((whole) => whole / 100 + 0),
    fc.double({ min: -1e15, max: 1e15, noNaN: true }).map((value) => value + 0),
  ),
  boolean: fc.boolean(),
  date: instant.map((date) => date.toISOString().slice(0, 10)),
  datetime: instant.map((date) => date.toISOString().replace(".000", "")),
  string: fc.oneof(
    awkward.map((text) => `x${text}`),
    fc.constantFrom("12", "2.5", "true", "2024-01-31"),
  ),
};
/** The last row, which alone may settle a column's type. */
const LAST = {
  integer: 7,
  float: 0.5,
  boolean: true,
  date: "2024-01-31",
  datetime: "2024-01-31T01:02:03Z",
  string: "z",
};

const tables = fc.array(fc.constantFrom(...Object.keys(VALUES)), { minLength: 1, maxLength: 5 }).chain((types) =>
  fc.array(fc.tuple(...types.map((type) => fc.option(VALUES[type]))), { maxLength: 40, size: "max" }).map((body) => {
    const rows = [...body, types.map((type) => LAST[type])].map((row, position) => [position, ...row]);
    const names = ["id", ...types.map((type, position) => `${type} ${position}`)];
    return {
      rows,
      names,
      types: ["integer", ...types],
      values: names.map((_, column) => rows.map((row) => row[column])),
    };
  }),
);
const blockSizes = fc.oneof(fc.integer({ min: 8, max: 600 }), fc.constant(undefined));
const lineEnds = fc.constantFrom("\n", "\r\n", "\r");

const dialects = fc.record({
  delimiter: fc.constantFrom(",", ";", "\t", "|"),
  space: fc.constantFrom("", " "),
  lineEnd: lineEnds,
  quotesAll: fc.boolean(),
  decimal: fc.constantFrom(".", ","),
  opening: fc.constantFrom("", "\ufeff", "A title\n", "# note\n"),
  closing: fc.constantFrom("", "\n", "\n\n"),
});

function written({ names, rows }, { delimiter, space, lineEnd, quotesAll, decimal, opening, closing }) {
  const field = (value) => {
    const mark = delimiter === "," ? "." : decimal;
    const text = typeof value === "number" ? String(value).replace(".", mark) : String(value ?? "");
    return quotesAll || text.includes(delimiter) || /[\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  };
  return opening + [names, ...rows].map((row) => row.map(field).join(delimiter + space)).join(lineEnd) + closing;
}

test("a random table in a random dialect reads back the same at any block size", async () => {
  const property = fc.asyncProperty(tables, dialects, blockSizes, async (table, dialect, blockBytes) => {
    const { names, types, values } = table;
    const read = await csv(written(table, dialect), {}, { blockBytes });
    expect(read).toMatchObject({ names, types, values });
    expect(read.notes).toEqual({});
  });
  await fc.assert(property, SETTINGS);
});

test("a random table as JSON or NDJSON reads back the same at any block size", async () => {
  const layouts = fc.record({ isArray: fc.boolean(), indent: fc.constantFrom(0, 2), lineEnd: lineEnds });
  const property = fc.asyncProperty(tables, layouts, blockSizes, async ({ rows, ...table }, layout, blockBytes) => {
    const records = rows.map((row) => Object.fromEntries(table.names.map((name, column) => [name, row[column]])));
    const write = (value) => JSON.stringify(value, null, layout.indent);
    const text = (layout.isArray ? write(records) : records.map(write).join("\n")).replaceAll("\n", layout.lineEnd);
    const read = await json(text, {}, { blockBytes });
    expect(read).toMatchObject(table);
    expect(read).toEqual(await json(text));
  });
  await fc.assert(property, SETTINGS);
});

const outcome = (reading) =>
  reading.catch(({ code, message }) => (code === "INTERNAL" ? expect.fail(message) : { code, message }));

test("any text gives the same table or the same refusal at any block size", async () => {
  const pieces = [
    ",",
    ",",
    ",",
    "\n",
    "\n",
    "\r\n",
    '"',
    " ",
    "1",
    "25",
    ".",
    "NA",
    "(5)",
    "(2.5)",
    "12E3",
    "\x1a",
    "x",
    "1/2/2024",
    "13/1/2024",
    "9007199254740993",
  ];
  const texts = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 80, size: "max" });
  const property = fc.asyncProperty(texts, fc.integer({ min: 1, max: 30 }), async (text, blockBytes) => {
    expect(await outcome(csv(`a,b\n${text}`, {}, { blockBytes }))).toEqual(await outcome(csv(`a,b\n${text}`)));
  });
  await fc.assert(property, SETTINGS);
});

test("any JSON records give the same table at any block size", async () => {
  const records = fc.array(fc.dictionary(fc.constantFrom("a", "b", "c"), fc.jsonValue({ maxDepth: 2 })), {
    maxLength: 12,
  });
  const property = fc.asyncProperty(records, fc.integer({ min: 4, max: 90 }), async (rows, blockBytes) => {
    const text = JSON.stringify(rows);
    expect(await outcome(json(text, {}, { blockBytes }))).toEqual(await outcome(json(text)));
  });
  await fc.assert(property, SETTINGS);
});

test("workers read a table with a late text cell as the calling thread does", async () => {
  const rows = Array.from({ length: 20_000 }, (_, row) => `${row},"line\n${row % 700}",${row / 8},u${row}`);
  const text = `id,note,share,user\n${rows.join("\n")}\nC2000,last,1,u\n`;
  const table = await csv(text, {}, { workers: 2, blockBytes: 100_000 });
  expect(table.types).toEqual(["string", "string", "float", "string"]);
  expect(table.values.map((cells) => cells[19_999])).toEqual(["19999", "line\n399", 2499.875, "u19999"]);
  expect(table).toEqual(await csv(text));
});
