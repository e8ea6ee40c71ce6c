import { expect, test } from "vitest";
import { FAMILIES, HELD_OUT_FAMILIES } from "../../scripts/scorecard/families/families.js";
import { generate } from "../../scripts/scorecard/families/generate.js";
import { fact } from "../../scripts/scorecard/known/fact.js";
import { findingThatStates } from "../../scripts/scorecard/matching.js";
import { changedFacts } from "../../scripts/scorecard/measures/changed-facts.js";
import { linksIn } from "../../scripts/scorecard/measures/false-findings.js";
import { about, exactly } from "../../scripts/scorecard/pattern.js";
import { Tally } from "../../scripts/scorecard/tally.js";

const finding = (kind, columns, evidence = {}) => ({ kind, columns, claim: "", evidence });

const reportOf = (...findings) => ({
  overview: { rowCount: 10 },
  columns: Object.entries({ a: 10, b: 10, c: 4 }).map(([name, distinct]) => ({ name, distinct })),
  findings,
});

test("a fact is stated only by a finding of its kind, on its columns, with its numbers", () => {
  const report = reportOf(finding("gap", ["a", "b"], { longest: [{ absent: 3 }], exampleRows: [7] }));
  const isStated = (pattern) => findingThatStates(fact("", pattern), report) !== undefined;
  expect([about("gap", ["a"], 3), about("shift|gap", [2]), exactly("gap", ["b", "a"])].every(isStated)).toBe(true);
  expect([about("key", ["a"]), about("gap", ["c"]), about("gap", [], 7), exactly("gap", ["a"])].some(isStated)).toBe(
    false,
  );
});

test("a key of several columns is a link, and several columns that are each a key are not", () => {
  const report = reportOf(finding("key", ["a", "b"]), finding("key", ["a", "c"]), finding("constant", ["a", "c"]));
  expect(linksIn(report).map(({ text }) => text)).toEqual(["key [a, c] "]);
});

test("a fact survives new names and another order, and any other counts as lost or gained", () => {
  const before = reportOf(finding("association", ["a", "b"]), finding("key", ["a"]));
  const after = reportOf(finding("association", ["y", "x"]), finding("key", ["y"]));
  const changes = changedFacts(before, after, new Map(Object.entries({ x: "a", y: "b" })));
  expect(changes.map(({ text }) => text)).toEqual(["lost key [a] ", "gained key [b] "]);
});

test("one false link in twenty tables misses the goal, and in twenty-one meets it", () => {
  const tally = new Tally();
  tally.table("linksShuffled", "", [{ kinds: ["key"], text: "" }]);
  for (let table = 1; table < 20; table++) tally.table("linksShuffled", "", []);
  expect(tally.figures()[0].isMet).toBe(false);
  tally.table("linksShuffled", "", []);
  expect(tally.figures()[0].isMet).toBe(true);
});

test("every family gives a whole table, and the same one for the same seed", () => {
  for (const family of [...FAMILIES, ...HELD_OUT_FAMILIES].filter(({ conditions }) => !conditions)) {
    const { table, rows } = generate(family, 1000, 1).scene;
    const isWhole = ({ cells }) => cells.length === rows && !cells.includes(undefined) && !cells.includes(Number.NaN);
    expect(table.every(isWhole), family.name).toBe(true);
    expect(JSON.stringify(generate(family, 1000, 1).scene.table)).toBe(JSON.stringify(table));
  }
});
