import { expect, test } from "vitest";
import { range } from "../support/tables.js";
import { changesIn, claimsOf, compared, draws, everyNth, kindsOf } from "./changes.js";

const TOWNS = ["Cádiz", "Le Mans", "Évora", "Delft"];

test.each([
  ["gained a trailing full stop", (town) => `${town}.`],
  ['gained a leading "eu-"', (town) => `eu-${town}`],
  ["changed in case", (town) => town.toUpperCase()],
  ["changed in accents", (town) => town.normalize("NFD").replace(/\p{M}/gu, "")],
  ["changed in punctuation", (town) => town.replace(" ", "_")],
])("labels that %s are one finding", async (how, respell) => {
  const { labels } = draws(1);
  const findings = await changesIn(labels(400, TOWNS), labels(400, TOWNS.map(respell)));
  expect(claimsOf(findings)).toEqual([expect.stringContaining(`of x ${how}, in `)]);
});

test("labels that differ only in a sign stay apart, however few the rows", async () => {
  const [{ evidence }] = await changesIn(["<5;", ">5;", "<5;"], ["<5", ">5", "<5"]);
  expect(evidence.difference).toEqual({ way: "lost", end: "end", affix: ";" });
  expect(evidence.respellings).toEqual([
    { from: "<5;", to: "<5" },
    { from: ">5;", to: ">5" },
  ]);
});

test("numbered labels that go on counting are not respelled", async () => {
  const numbered = (from, to) => range(to - from, (row) => `T${from + row}`);
  expect(await changesIn(numbered(1, 100), numbered(100, 1000))).toEqual([]);
});

test("a change of mix is seen through a change of spelling", async () => {
  const { labels } = draws(2);
  const findings = await changesIn(labels(900, ["red", "blue"]), labels(900, ["RED", "RED", "RED", "BLUE"]));
  expect(kindsOf(findings)).toEqual(["labels-respelled", "mix-change"]);
});

test("a new label and a lost one are counted, and not said again as a change of mix", async () => {
  const cycle = (choices) => range(600, (row) => choices[row % 3]);
  expect(claimsOf(await changesIn(cycle(["ash", "elm", "oak"]), cycle(["ash", "elm", "yew"])))).toEqual([
    'x has 1 new label ("yew") in 33% of rows, and lost 1 label ("oak") that had 33% of rows.',
  ]);
});

test("a long tail of rare labels is no change, and many new ones are", async () => {
  const { random } = draws(3);
  const tail = (start) => range(3000, () => `shop ${Math.floor(1 / (random() + 1e-4) ** 1.1) + start(random())}`);
  expect(
    await changesIn(
      tail(() => 0),
      tail(() => 0),
    ),
  ).toEqual([]);
  const findings = await changesIn(
    tail(() => 0),
    tail((draw) => (draw < 0.15 ? Math.floor(1e6 * draw) + 1e5 : 0)),
  );
  expect(findings.map(({ kind, severity }) => [kind, severity])).toEqual([["labels-changed", "note"]]);
});

test("a rare flag that triples is a change, and a sure but slight move is not", async () => {
  const flags = (perHundred) => range(20_000, (row) => row % 100 < perHundred);
  expect(claimsOf(await changesIn(flags(2), flags(7)))).toEqual(["x is true in 7% of rows, up from 2%."]);
  expect(await changesIn(flags(50), flags(54))).toEqual([]);
});

test("many labels that each move a little are one finding", async () => {
  const { labels } = draws(4);
  const stores = range(200, (store) => `store ${store}`);
  const [{ kind, evidence }] = await changesIn(labels(9000, stores), labels(9000, [...stores, ...stores.slice(100)]));
  expect(kind).toBe("mix-change");
  expect(evidence.count).toBeGreaterThan(80);
});

test("new identifiers are no change, but a new pattern or a filler is", async () => {
  const ids = (start, mark = "-") => range(20_000, (row) => `AB${mark}${start + row}`);
  expect(await changesIn(ids(0), ids(50_000))).toEqual([]);
  expect(claimsOf(await changesIn(ids(0), ids(50_000, "/")))).toEqual([
    'x is written like "AB/50000" in 100% of rows, up from 0%.',
  ]);
  const findings = await changesIn(ids(0), everyNth(ids(50_000), 10, "AB-00"));
  expect(claimsOf(findings)).toContain('x is "AB-00" in 10% of rows, up from at most 0.01%.');
});

test("long documents are compared by their commonest values, and coverage says so", async () => {
  const documents = (start) => range(1000, (row) => `${"word ".repeat(600)}${start + row}`);
  const { findings, coverage } = await compared({ x: documents(0) }, { x: everyNth(documents(1000), 5, "to follow") });
  expect(claimsOf(findings)).toContainEqual(expect.stringContaining('x is "to follow" in 20% of rows'));
  expect(coverage).toContainEqual(expect.objectContaining({ pass: "formats", status: "capped", columns: ["x"] }));
});

test("identifiers that are all respelled are found, though each occurs once", async () => {
  const ids = range(500, (row) => `ab-${row}`);
  expect(
    kindsOf(
      await changesIn(
        ids,
        ids.map((id) => id.toUpperCase()),
      ),
    ),
  ).toEqual(["labels-respelled"]);
});

test("the chart has both tables' shares of the same labels", async () => {
  const { columns } = await compared({ x: ["a", "a", "a", "b", null] }, { x: ["b", "c"] });
  expect(columns[0].chart).toEqual({
    type: "overlay",
    names: ["before", "after"],
    labels: ["a", "b", "c"],
    shares: [
      [0.75, 0.25, 0],
      [0, 0.5, 0.5],
    ],
  });
});
