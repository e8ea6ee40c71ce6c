import { expect, test } from "vitest";
import { compare } from "../../ts/compare/compare.js";
import { comparisonToMarkdown } from "../../ts/compare/comparison-to-markdown.js";
import { orders, range } from "../support/tables.js";
import { changesOf, claimsOf, compared, draws, everyNth, kindsOf } from "./changes.js";

/** Every value holds the digits 7351, and every column changes in another way. */
function secrets(isLater) {
  const { normal, labels } = draws(Number(isLater));
  const either = (before, after) => (isLater ? after : before);
  const amounts = () => normal(600, 735_150, 8);
  return {
    respelled: labels(600, ["a7351", "b7351"]).map((label) => label + either("", "7351")),
    replaced: labels(600, either(["c7351", "d7351"], ["c7351", "e7351"])),
    mixed: labels(600, either(["f7351", "g7351"], ["f7351", "f7351", "f7351", "g7351"])),
    code: range(600, (row) => `7351${either("-", "/")}${row + either(0, 600)}x`),
    shifted: amounts().map((value) => value + either(0, 9)),
    scaled: amounts().map((value) => value * either(1, 1000)),
    stretched: amounts().map((value, row) =>
      isLater && row % 10 === 0 ? 735_190 + row / 100 : Math.min(value, 735_170),
    ),
    day: range(600, (row) => new Date(Date.UTC(7351, either(0, 6), 1 + (row % 90)))),
    masked: everyNth(amounts(), 5, either(735_150, -999)),
  };
}

test("redact leaves every cell out, and keeps every finding", async () => {
  const [plain, redacted] = await Promise.all(
    [false, true].map((redact) => compared(secrets(false), secrets(true), { redact })),
  );
  expect(new Set(plain.findings.flatMap(({ columns }) => columns))).toEqual(new Set(Object.keys(secrets(true))));
  expect(kindsOf(redacted.findings)).toEqual(kindsOf(plain.findings));
  expect(JSON.stringify(redacted)).not.toMatch(/(?<![\d.]\d*)(735,?1|-999)/);
  expect(claimsOf(redacted.findings).join(" ")).not.toMatch(/NaN|undefined/);
});

test("the result is the same with and without workers, and survives JSON", async () => {
  const alone = await compared(secrets(false), secrets(true));
  expect(JSON.stringify(await compare(secrets(false), secrets(true), { workers: 2 }))).toBe(JSON.stringify(alone));
  expect(JSON.parse(JSON.stringify(alone))).toStrictEqual(alone);
});

const ODD = {
  "no rows": [],
  "one row": [1],
  "all missing": range(40, () => null),
  constant: range(40, () => 5),
  infinite: range(40, (row) => (row % 2 ? Infinity : -Infinity)),
  huge: range(40, (row) => (row - 20) * 8e306),
  tiny: range(40, (row) => row * 5e-324),
  "wide integers": range(40, (row) => 2n ** 62n + BigInt(row % 20)),
  lists: range(40, (row) => [row]),
  text: range(40, (row) => `t${row % 3}`),
};

test.each(Object.keys(ODD))("a column of %s equals itself, and compares with every other odd one", async (name) => {
  expect(await changesOf({ x: ODD[name] }, { x: ODD[name] })).toEqual([]);
  for (const [other, cells] of Object.entries(ODD)) {
    const comparison = await compared({ x: ODD[name], old: ODD[name] }, { x: cells, young: cells });
    expect(comparisonToMarkdown(comparison), other).not.toMatch(/NaN|undefined/);
    expect(JSON.stringify(comparison.columns[0].chart ?? {}), other).not.toContain("null");
  }
});

test("a second table with no rows is a finding", async () => {
  expect(claimsOf(await changesOf({ x: range(50) }, { x: [] }))).toEqual([
    "The second table has no rows; the first has 50.",
  ]);
});

test("an excluded column has no findings, and a hint may name a column of one table", async () => {
  const { tax, ...rest } = orders(300);
  const after = { ...rest, net: rest.net.map((value) => value * 100) };
  const { findings, coverage } = await compared({ tax, ...rest }, after, { hints: { exclude: ["net", "tax"] } });
  expect(findings).toEqual([]);
  expect(coverage).toContainEqual(expect.objectContaining({ pass: "excluded-columns", columns: ["net", "tax"] }));
});

test("a deadline skips passes, and the headline does not then claim that nothing changed", async () => {
  const { coverage, headline } = await compared(secrets(false), secrets(true), { deadlineSeconds: 0 });
  expect(coverage).toContainEqual({ pass: "numbers", status: "skipped", reason: "deadline reached" });
  expect(headline).toContain("The deadline cut the search short.");
});

test.each([
  [{ renamed: { a: "bb" } }, "UNKNOWN_COLUMN", /Did you mean "b"/],
  [{ renamed: { a: "b", b: "b" } }, "INVALID_OPTION", /two columns the name "b"/],
  [{ hints: { exclude: ["z"] } }, "UNKNOWN_COLUMN", /hints.exclude/],
  [{ target: "a" }, "UNKNOWN_OPTION", /target/],
])("the options %j are refused", async (options, code, message) => {
  const table = { a: [1], b: [2] };
  await expect(compared(table, table, options)).rejects.toMatchObject({
    code,
    message: expect.stringMatching(message),
  });
});

test("a failure to read says which table it is in", async () => {
  await expect(compared({ a: [1] }, "absent.csv")).rejects.toMatchObject({
    code: "FILE_NOT_FOUND",
    message: expect.stringMatching(/^In the second table: /),
  });
});

test("Markdown shows users' text literally, and refuses what is no comparison", async () => {
  const markdown = comparisonToMarkdown(await compared({ a: [1], "<b>|": ["*x*"] }, { a: [1] }));
  expect(markdown).toContain("The column &lt;b&gt;\\| was dropped.");
  expect(() => comparisonToMarkdown({})).toThrow(/not a tabsight comparison/);
});
