import { describe, expect, it } from "vitest";
import { describeWithSharedData, sharedPath } from "../../support/shared-data.js";
import { range } from "../../support/tables.js";
import { found, KINDS, relate, scene } from "./scene.js";

/** Unrelated columns of the shapes that fool tests: heavy tails, ties, rare levels, many levels and holes. */
function awkward(rows, seed) {
  const { each, bell, random, labels } = scene(rows, seed);
  const makers = [
    () => each(() => Math.exp(3 * bell())),
    () => each(() => (random() < 0.04 ? random() : 0)),
    () => each(() => random() < 0.05),
    () => each(() => Math.floor(random() * 5)),
    () => each(() => (random() < 0.7 ? null : bell())),
    () => each(() => `level ${Math.floor(random() ** 4 * rows * 0.3)}`),
    () => labels("abc"),
  ];
  return Object.fromEntries(range(21, (number) => [`column_${number}`, makers[number % makers.length]()]));
}

/** Something for every kind. Each label and measure is marked, so that a search of the output can find it. */
function rich(rows) {
  const { labels, normal, each, bell, random, pick } = scene(rows);
  const named = (letters) => labels([...letters].map((letter) => `secret-${letter}`));
  const [group, site, shop, own, a, b] = [named("abc"), named("defgh"), named("ijklmn"), normal(), normal(), normal()];
  const shift = (row) => 3 * (group[row].charCodeAt(7) - 97);
  const lost = each((row) => random() < (site[row] === "secret-e" ? 0.5 : 0.05) !== own[row] > 0.5);
  return {
    ...{ group, site, shop, a, b },
    x: each((row) => 7_777_000 + own[row] + shift(row)),
    y: each((row) => 7_777_000 - own[row] + shift(row) + bell()),
    weight: each((row) => 7_777_000 + bell() + (site[row] === "secret-d" ? 3 : 0)),
    near: each((row) => 7_777_000 + a[row] + bell()),
    xor: each((row) => a[row] * b[row] > 0),
    aisle: each((row) => pick([..."opqrs"].slice(shop[row] === "secret-i" ? 1 : 0))).map(
      (letter) => `secret-${letter}`,
    ),
    mode: each((row) => `secret-${site[row] === "secret-f" ? "t" : pick([..."tuv"])}`),
    reason: lost.map((isLost) => (isLost ? pick(["secret-w", "secret-x"]) : null)),
    lost: lost.map((isLost) => (isLost ? "secret-y" : "secret-z")),
  };
}

const factsOf = ({ findings }, rename = (name) => name) =>
  findings.map(({ kind, columns }) => `${kind} ${columns.map(rename).sort()}`).sort();

describe("the relations together", () => {
  it("link nothing in sixty tables of unrelated columns", async () => {
    for (const seed of range(60)) {
      const { findings } = await relate(awkward([12, 30, 100, 300, 1000][seed % 5], seed), {
        target: `column_${seed % 7}`,
      });
      expect(findings.filter(({ columns }) => columns.length > 1).map(({ claim }) => claim)).toEqual([]);
    }
  });

  it("find the same facts in any layout", async () => {
    const table = rich(3000);
    const turned = Object.entries({
      ...table,
      a: table.a.map((value) => value * 1000),
      ...scene(3000, 9).noise(1),
    }).reverse();
    const other = Object.fromEntries(turned.map(([name, cells]) => [`_${name}`, cells]));
    expect(factsOf(await relate(other, { target: "_lost" }), (name) => name.slice(1))).toEqual(
      factsOf(await relate(table, { target: "lost" })),
    );
  });

  it("give the same bytes on any number of workers, however the pairs are cut into blocks", async () => {
    const table = { ...rich(3000), ...scene(3000, 9).noise(110) };
    const [alone, shared] = await Promise.all([0, 3].map((workers) => relate(table, { workers, target: "lost" })));
    expect(JSON.stringify(shared)).toBe(JSON.stringify(alone));
  });

  it("leave no cell in a redacted finding of any kind", async () => {
    const { findings } = await relate(rich(3000), { target: "lost", redact: true });
    expect(new Set(findings.map(({ kind }) => kind))).toEqual(new Set(KINDS));
    expect(JSON.stringify(findings)).not.toMatch(/secret|\b7,?77[67],?\d{3}\b|NaN|undefined/);
  });

  const { normal, each, labels } = scene(80);
  it.each([
    ["one row", { y: [1], x: [2], label: ["a"] }],
    ["one column", { y: normal() }],
    ["only missing and constant columns", { y: each(() => null), x: each(() => 5) }],
    [
      "infinities",
      {
        y: each((row) => (row % 2 ? Infinity : -Infinity)),
        x: normal().fill(Infinity, 3),
        z: normal(),
        label: labels("ab"),
      },
    ],
    [
      "the largest doubles",
      {
        y: each((row) => (row % 7) * 2e307 + row * 1e305),
        x: each((row) => (row % 7) * -2e307 + row),
        label: each((row) => `l${row % 7}`),
      },
    ],
    [
      "columns that share no row",
      { y: normal().fill(null, 40), x: normal().fill(null, 0, 40), label: labels("ab").fill(null, 0, 40) },
    ],
    [
      "lists and dates",
      {
        x: each((row) => [row]),
        y: each((row) => new Date(2020, 0, row % 9)),
        z: each((row) => (row % 9) + normal()[0] / 9),
      },
    ],
  ])("take a table with %s", async (_, table) => {
    const { findings, coverage } = await relate(table, { target: "y" });
    expect(JSON.stringify(findings.map(({ claim }) => claim))).not.toMatch(/NaN|undefined|[ -]Infinity|missing/);
    expect(coverage.filter(({ pass, status }) => KINDS.includes(pass) && status !== "skipped")).toHaveLength(
      KINDS.length,
    );
  });
});

describeWithSharedData("the relations of real tables", () => {
  const claimsOf = async (kind, file, options) =>
    (await found(kind, sharedPath(`tables/${file}`), options)).map(({ claim }) => claim);

  it("has the penguins' paradox, islands and sizes", async () => {
    expect(await claimsOf("simpson", "penguins.csv")).toContainEqual(
      expect.stringContaining("-0.24 overall, but 0.39 to 0.65 within each group"),
    );
    expect(await claimsOf("rule", "penguins.csv")).toContainEqual(
      expect.stringMatching(/"Gentoo", island is "Biscoe" in all 124 rows.*"Chinstrap", "Dream" in all 68/),
    );
    expect(await claimsOf("association", "penguins.csv")).toContainEqual(expect.stringContaining("(r = 0.87)"));
  });

  it("has the twin temperatures first, and the two columns that leak the count", async () => {
    expect((await claimsOf("association", "bike_hour.csv"))[0]).toBe(
      "temp and atemp rise and fall together (r = 0.988).",
    );
    expect(await claimsOf("leakage", "bike_hour.csv", { target: "cnt" })).toEqual([
      expect.stringMatching(/^(casual and registered|registered and casual) give cnt away/),
    ]);
  });

  it("has the one female husband and the two male wives", async () => {
    expect(await claimsOf("rule", "adult_train.csv")).toContainEqual(
      expect.stringMatching(/"Male" in all but 1 of 13,193 rows.*"Female" in all but 2 of 1,568/),
    );
  });

  it("does not restate the calendar", async () => {
    expect((await relate(sharedPath("tables/us_births_2000_2014.csv"))).findings).toEqual([]);
  });
});
