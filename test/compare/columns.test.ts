import { expect, test } from "vitest";
import { csv, orders, range } from "../support/tables.js";
import { changesIn, changesOf, claimsOf, compared, draws, everyNth, kindsOf } from "./changes.js";

const renaming = (table, names) =>
  Object.fromEntries(Object.entries(table).map(([name, cells]) => [names[name] ?? name, cells]));

test("a dropped column outranks an added one, and unlike columns are not taken for a renaming", async () => {
  const { normal } = draws(1);
  const { findings, columns } = await compared(
    { a: normal(300), b: normal(300) },
    { a: normal(300), c: normal(300, 5, 1) },
  );
  expect(claimsOf(findings)).toEqual(["The column b was dropped.", "The column c was added."]);
  expect(columns.map(({ name, before, after }) => [name, before?.name, after?.name])).toEqual([
    ["a", "a", "a"],
    ["c", undefined, "c"],
    ["b", "b", undefined],
  ]);
});

test("renamings are told from names, and from values in other rows", async () => {
  const after = renaming(orders(600, 2), { id: "ref", city: "town", tax: "duty", net: " NET" });
  const findings = await changesOf(orders(600, 1), after);
  expect(findings.map(({ evidence }) => evidence.renames)).toEqual([
    [
      { from: "id", to: "ref", support: "values" },
      { from: "city", to: "town", support: "values" },
      { from: "net", to: " NET", support: "name" },
      { from: "tax", to: "duty", support: "values" },
    ],
  ]);
});

test("two flags that merely look alike are not one column", async () => {
  const { labels, normal } = draws(2);
  const flag = () => labels(400, ["yes", "no"]);
  const findings = await changesOf({ smoker: flag(), a: normal(400) }, { a: normal(400), paid: flag() });
  expect(kindsOf(findings)).toEqual(["columns-dropped", "columns-added"]);
});

test("a renaming that the caller gives is followed into its values", async () => {
  const { normal } = draws(3);
  const findings = await changesOf({ kg: normal(300) }, { g: normal(300, 1e5, 1e4) }, { renamed: { kg: "g" } });
  expect(kindsOf(findings)).toEqual(["scale-change", "columns-renamed"]);
  expect(findings[0].evidence.factor).toBe(1000);
});

test("only the column that moved is said to have moved", async () => {
  const { id, ...rest } = orders(50);
  expect(claimsOf(await changesOf({ id, ...rest }, { ...rest, id }))).toEqual(["The column id was moved."]);
});

test("a stray cell that makes numbers text is named by its line, and the numbers are still compared", async () => {
  const { normal } = draws(4);
  const { findings, after } = await compared(csv("x", ...normal(300)), csv("x", ...normal(300, 130).with(7, "oops")));
  expect(kindsOf(findings)).toEqual(["column-retyped", "distribution-change"]);
  expect(findings[0].claim).toBe("x changed type from float to string, because of 1 stray cell.");
  expect(after.source.lines).toEqual([{ row: 7, line: 9 }]);
});

test("one fraction does not retype whole numbers, and many do", async () => {
  const fractional = draws(5).normal(3000);
  const whole = fractional.map(Math.round);
  expect(await changesIn(whole, whole.with(3, 99.5))).toEqual([]);
  expect(claimsOf(await changesIn(whole, fractional))).toEqual(["x changed type from integer to float."]);
});

test("columns that go missing together are one finding, and an empty column is not retyped", async () => {
  const { normal } = draws(6);
  const table = (spoil) => ({ a: spoil(normal(400)), b: spoil(normal(400)) });
  const whole = table((cells) => cells);
  const findings = await changesOf(
    whole,
    table((cells) => everyNth(cells, 4, null)),
  );
  expect(claimsOf(findings)).toEqual(["a and b are each missing in 25% of rows, up from none."]);
  expect(findings[0].evidence.exampleRows).toEqual([0, 4, 8, 12, 16]);
  expect(
    kindsOf(
      await changesIn(
        normal(100),
        range(100, () => null),
      ),
    ),
  ).toEqual(["missing-change"]);
});

test("a new placeholder is not mistaken for a new range", async () => {
  const { normal } = draws(7);
  expect(claimsOf(await changesIn(normal(500), everyNth(normal(500), 10, -999)))).toEqual([
    "x has the placeholder -999 in 10% of rows, up from none.",
  ]);
});

test.each([
  ["order of day and month", "25/04/2024", "03/04/2024", "2024-04-03"],
  ["decimal mark", "1,5", "1,250", 1.25],
])(
  "a file that does not show its %s takes that of the other, and is not retyped",
  async (_, plain, doubtful, value) => {
    const [shown, short] = [csv("x;k", `${plain};a`, `${doubtful};b`), csv("x;k", `${doubtful};b`)];
    const [forward, backward] = [await compared(shown, short), await compared(short, shown)];
    expect([...forward.findings, ...backward.findings]).toEqual([]);
    expect([forward.columns[0].after.min, backward.columns[0].before.min]).toEqual([value, value]);
  },
);
