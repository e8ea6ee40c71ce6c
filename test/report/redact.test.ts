import { expect, test } from "vitest";
import { openTable, profile, toDigest, toHtml, toMarkdown } from "../../ts/index.js";
import { tabsight } from "../support/run-command.js";
import { range, seededRandom } from "../support/tables.js";

// Every label holds "zq", every number starts with 7391, and every date is in the 1870s.
const MARKED = /zq|7,?391|739,?1\d|\b187\d-\d\d|1,?87\d\b(?! rows)/i;

function markedTable() {
  const [random, rows] = [seededRandom(9), 1400];
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  const number = (offset) => 7_391_000 + Math.round(offset);
  const group = range(rows, () => pick(["zqNorth", "zqSouth", "zqEast", "zqWest"]));
  const size = group.map((name) => number(300 + random() * 100 + (name === "zqEast" ? 400 : 0)));
  return {
    day: range(rows, (row) => new Date(Date.UTC(1871, 0, 1 + row + (row > 600 ? 30 : 0))).toISOString().slice(0, 10)),
    email: range(rows, (row) => `zq${row}@zqmail.example`),
    group,
    code: group.map((name, row) => (row === 5 ? "zqOdd" : `${name}Code`)),
    spelled: range(rows, (row) => (row % 90 === 0 ? "ZQRED " : pick(["zqRed", "zqGreen"]))),
    constant: range(rows, () => "zqSame"),
    mostly: range(rows, (row) => (row % 200 === 0 ? "zqRare" : "zqUsual")),
    size,
    twin: size.map((value) => value + Math.round(random() * 20)),
    level: range(rows, (row) =>
      number(100 + random() * 20 + (row > 900 ? 300 : 0) + (row % 7) * 30 + (row === 200 ? 500 : 0)),
    ),
    capped: range(rows, () => number(Math.min(600, random() * 800))),
    spiky: range(rows, (row) => number(row % 500 === 7 ? 990 : random() * 9)),
    stray: range(rows, (row) => (row === 77 ? "zqOops" : String(number(random() * 900)))),
    sometimes: group.map((name) => (name === "zqWest" ? null : number(random() * 900))),
    outcome: size.map((value) => (value + random() * 300 > number(600) ? "zqYes" : "zqNo")),
  };
}

test.each([undefined, "outcome", "twin"])(
  "no format of a redacted report holds a cell (target: %s)",
  async (target) => {
    const table = markedTable();
    const [plain, redacted] = await Promise.all([false, true].map((redact) => profile(table, { target, redact })));
    expect(redacted.findings.map(({ kind }) => kind)).toEqual(plain.findings.map(({ kind }) => kind));
    expect(new Set(redacted.findings.map(({ kind }) => kind)).size).toBeGreaterThan(10);
    expect(JSON.stringify(plain)).toMatch(MARKED);

    // A long fraction can hold any digits by chance.
    const json = JSON.stringify(redacted).replace(/"id":"[^"]*"|\.\d{4,}/g, "");
    const html = (await toHtml(redacted)).replace(/<script>.*?<\/script>|"id":"[^"]*"|\.\d{4,}/gs, "");
    for (const text of [json, toMarkdown(redacted), toDigest(redacted, 100_000), html]) {
      expect(text.match(new RegExp(`.{0,80}(${MARKED.source}).{0,20}`, "i"))?.[0]).toBeUndefined();
    }
  },
);

test("the command and the cards in progress are redacted too", async () => {
  const table = await openTable(markedTable());
  const cards = [];
  await profile(table, { redact: true, budget: "quick", onProgress: (update) => cards.push(...(update.cards ?? [])) });
  expect(cards).toHaveLength(15);
  expect(JSON.stringify(cards).replace(/\.\d{4,}/g, "")).not.toMatch(MARKED);
  const { stdout } = tabsight(["--redact", "--all"], { input: await (await table.toCsv()).text() });
  expect(stdout).toContain("[redacted]");
  expect(stdout).not.toMatch(MARKED);
});
