import { setTimeout } from "node:timers/promises";
import { expect, test, vi } from "vitest";
import { availableDetectors, defineDetector, profile, TabsightError } from "../../ts/index.js";
import { csv, examplePath, orders, range, seededRandom } from "../support/tables.js";

const table = orders(600);
const kindsOf = ({ findings }) => [...new Set(findings.map(({ kind }) => kind))].sort();
const passOf = ({ coverage }, id) => coverage.find(({ pass }) => pass === id);
const quiet = (id, run) => defineDetector({ id, summary: "", budget: "quick", claim: () => "", run });

test.each(["quick", "standard", "deep"])("coverage lists every detector under the %s budget", async (budget) => {
  const report = await profile(table, { budget });
  expect(report.coverage.map(({ pass }) => pass)).toEqual(["cards", ...availableDetectors(), "ranking"]);
  expect(kindsOf(report).includes("identity")).toBe(budget !== "quick");
  expect(kindsOf(report)).toContain("gap");
});

test("`detectors` replaces the default set, and prerequisites run without being reported", async () => {
  const report = await profile(table, { detectors: ["association"] });
  expect(kindsOf(report)).toEqual(["association"]);
  expect(report.findings.map(({ id }) => id)).toEqual(
    (await profile(table)).findings.filter(({ kind }) => kind === "association").map(({ id }) => id),
  );
  expect(passOf(report, "identity")).toMatchObject({ status: "skipped" });
});

test("a deadline of 0 keeps the cards and skips every pass", async () => {
  const report = await profile(table, { deadlineSeconds: 0 });
  expect(report.findings).toEqual([]);
  expect(report.columns).toEqual((await profile(table)).columns);
  expect(passOf(report, "identity")).toEqual({ pass: "identity", status: "skipped", reason: "deadline reached" });
});

test("a pass that is running at the deadline completes, and the next is skipped", async ({ onTestFinished }) => {
  onTestFinished(() => vi.restoreAllMocks());
  const slow = quiet("slow", () => {
    vi.spyOn(performance, "now").mockReturnValue(performance.now() + 3_600_000);
    return { findings: [] };
  });
  const report = await profile(table, {
    deadlineSeconds: 600,
    detectors: ["identity", slow, quiet("late", () => ({ findings: [] }))],
  });
  expect(kindsOf(report)).toEqual(["identity"]);
  expect([passOf(report, "slow").status, passOf(report, "late").reason]).toEqual(["exact", "deadline reached"]);
});

test("a deadline that is not reached changes nothing", async () => {
  expect(await profile(table, { deadlineSeconds: 3600 })).toEqual(await profile(table));
});

test("progress never goes down, brings every card, and ends at 1", async () => {
  const updates = [];
  await profile(examplePath, { onProgress: (update) => updates.push(update) });
  const fractions = updates.map(({ fraction }) => fraction);
  expect(fractions).toEqual(fractions.toSorted((a, b) => a - b));
  expect(updates.flatMap(({ cards = [] }) => cards)).toHaveLength(8);
  expect(updates.at(-1)).toEqual({ stage: "done", fraction: 1 });
});

test.each(["read", "index", "detect"])(
  "a cancel during %s rejects, goes quiet, and spares the next call",
  async (stage) => {
    const controller = new AbortController();
    const stages = [];
    const onProgress = (update) => stages.push(update.stage) && update.stage === stage && controller.abort();
    await expect(profile(examplePath, { workers: 2, signal: controller.signal, onProgress })).rejects.toMatchObject({
      code: "ABORTED",
    });
    const heard = stages.length;
    await setTimeout(20);
    expect(stages).toHaveLength(heard);
    expect((await profile(examplePath, { workers: 2 })).overview.columnCount).toBe(8);
  },
);

test.each([
  ["no-such-file.csv", {}, "FILE_NOT_FOUND", /no-such-file\.csv/],
  [new Uint8Array(0), {}, "EMPTY_INPUT", /empty/i],
  [Uint8Array.from(range(4000, seededRandom(1)), (share) => share * 256), {}, "NOT_A_TABLE", /./],
  [42, {}, "INVALID_SOURCE", /42 is not a source/],
  [table, { budgit: "quick" }, "UNKNOWN_OPTION", /Did you mean "budget"/],
  [table, { read: { delimeter: ";" } }, "UNKNOWN_OPTION", /Did you mean "delimiter"/],
  [table, { budget: "quik" }, "INVALID_OPTION", /Did you mean "quick"/],
  [table, { workers: -1 }, "INVALID_OPTION", /`workers` must be a whole number/],
  [table, { detectors: ["identiy"] }, "INVALID_OPTION", /Did you mean "identity"/],
  [table, { target: "Gross" }, "UNKNOWN_COLUMN", /Did you mean "gross"/],
  [table, { hints: { roles: { cty: "text" } } }, "UNKNOWN_COLUMN", /`hints.roles`. Did you mean "city"/],
  [table, { limits: { maxRows: 599 } }, "LIMIT_EXCEEDED", /limits\.maxRows/],
  [table, { limits: { maxColumns: 3 } }, "LIMIT_EXCEEDED", /limits\.maxColumns/],
  [csv("a", "1", "2"), { limits: { maxBytes: 3 } }, "LIMIT_EXCEEDED", /limits\.maxBytes/],
  [table, { detectors: [quiet("broken", () => null.x)] }, "DETECTOR_FAILED", /The broken detector failed/],
])("bad input %# is a TabsightError that names the cause", async (source, options, code, message) => {
  const error = await profile(source, options).catch((error) => error);
  expect(error).toBeInstanceOf(TabsightError);
  expect(error).toMatchObject({ code, message: expect.stringMatching(message) });
});

test("an excluded column keeps its card and is in no finding", async () => {
  const report = await profile(table, { hints: { exclude: ["tax"] } });
  expect(report.columns).toHaveLength(9);
  expect(report.findings.flatMap(({ columns }) => columns)).not.toContain("tax");
  expect(passOf(report, "excluded-columns").columns).toEqual(["tax"]);
});

test("a report's size grows with columns, not pairs", async () => {
  const random = seededRandom(3);
  const sizeAt = async (width) =>
    JSON.stringify(await profile(Object.fromEntries(range(width, (at) => [`c${at}`, range(50, random)])))).length;
  expect(await sizeAt(300)).toBeLessThan(3.3 * (await sizeAt(100)));
});

test.each([
  ["no rows", { a: [], b: [] }],
  ["one row", { a: [1], b: ["x"], c: [new Date(0)] }],
  ["one column", { a: range(100, (row) => row % 7) }],
  ["nothing but missing values", { a: range(50, () => null), b: range(50, () => null) }],
  ["nothing but constants", { a: range(50, () => 1), b: range(50, () => "x") }],
  ["5,000 columns", Object.fromEntries(range(5000, (at) => [`c${at}`, range(20, seededRandom(at * 1000))]))],
])("a table with %s gives a sensible report", async (_, columns) => {
  const report = await profile(columns, { target: Object.keys(columns)[0] });
  expect(report.columns.map(({ name }) => name)).toEqual(Object.keys(columns));
  expect(report.findings.length).toBeLessThan(6);
  expect(report.findings.map(({ claim }) => claim).join()).not.toMatch(/NaN|undefined|Infinity/);
});
