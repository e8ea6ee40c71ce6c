import { describe, expect, it } from "vitest";
import { pearson } from "../../../scripts/scorecard/recount/statistics.js";
import { range } from "../../support/tables.js";
import { found, relate, scene } from "./scene.js";

describe("association", () => {
  it("states Pearson's r of a line, exactly, on the rows that have both", async () => {
    const { normal, bell, noise } = scene(500);
    const x = normal();
    const y = x.map((value, row) => (row % 10 === 0 ? null : -value + bell()));
    const [finding, ...others] = await found("association", { x, y, ...noise(5) });
    const present = (_, row) => y[row] !== null;
    expect(others).toEqual([]);
    expect(finding).toMatchObject({ basis: "exact", evidence: { rows: 450, links: [{ measure: "pearson" }] } });
    expect(finding.evidence.links[0].strength).toBeCloseTo(pearson(x.filter(present), y.filter(present)), 10);
  });

  it("picks the measure that fits each kind of link", async () => {
    const { normal, uniform, labels, bell, random, pick } = scene(1000);
    const [a, b, c, d] = [normal(), uniform(), labels("pqrs"), labels("wxyz")];
    const findings = await found("association", {
      ...{ a, steep: a.map((value) => Math.exp(3 * value + bell() / 2)) },
      ...{ b, wave: b.map((value) => Math.cos(value * 4 * Math.PI) + bell() / 10) },
      ...{ c, graded: c.map((label) => "pqrs".indexOf(label) + bell()) },
      ...{ d, echo: d.map((label) => (random() < 0.6 ? label : pick([..."wxyz"]))) },
    });
    const byMeasure = Object.fromEntries(findings.map(({ columns, evidence }) => [evidence.links[0].measure, columns]));
    expect(findings).toHaveLength(4);
    expect(byMeasure).toMatchObject({ xi: ["b", "wave"], eta: ["c", "graded"] });
    expect([byMeasure.spearman.sort(), byMeasure["cramers-v"].sort()]).toEqual([
      ["a", "steep"],
      ["d", "echo"],
    ]);
  });

  it.each([0.2, 1])("makes one finding of thirty columns that share a factor, with noise of %d", async (spread) => {
    const { normal, bell, noise } = scene(1500);
    const factor = normal();
    const cluster = range(30, (number) => [`item_${number}`, factor.map((value) => value + spread * bell())]);
    const findings = await found("association", { ...Object.fromEntries(cluster), ...noise(30) });
    expect(findings.map(({ columns }) => columns.length)).toEqual([30]);
  });

  it("is not made by one far row, nor hidden by placeholders", async () => {
    const { normal, bell } = scene(400);
    const [a, b, x] = [normal().with(7, 500), normal().with(7, 500), normal()];
    const y = x.map((value, row) => (row % 25 === 0 ? -999 : 10 + value + bell() / 4));
    const findings = await found("association", { a, b, x, y });
    expect(findings.map(({ columns }) => columns.toSorted())).toEqual([["x", "y"]]);
    expect(findings[0].evidence).toMatchObject({ rows: 384, masked: ["y"] });
  });

  it("tells series that change together from series that only drift", async () => {
    const { days, walk, each, bell } = scene(1500);
    const price = walk();
    const trending = () => each((row) => row / 100 + bell());
    const table = { price, follower: price.map((value) => value + bell()), a: walk(), b: walk() };
    for (const source of [table, { ...table, day: days(), c: trending(), d: trending() }]) {
      const { findings } = await relate(source);
      expect(findings.map(({ columns }) => columns.toSorted())).toEqual([["follower", "price"]]);
    }
  });

  it("does not link two attributes of a few customers that are repeated on every order", async () => {
    const { labels, bell, pick, normal } = scene(3000);
    const customers = new Map(
      [..."abcdefghijklmn"].map((name) => [name, [bell(), bell(), pick([..."xyz"]), pick([..."uvw"])]]),
    );
    const customer = labels([...customers.keys()]);
    const attributes = range(4, (at) => [`attribute_${at}`, customer.map((name) => customers.get(name)[at])]);
    expect((await relate({ customer, ...Object.fromEntries(attributes), amount: normal() })).findings).toEqual([]);
  });

  it("finds a flag that follows scattered ids, but not one that follows the rows' order", async () => {
    const { each, random, noise } = scene(600);
    const tableOf = (id) => ({ id, closed: id.map((own) => random() < (own - 1000) / 600), ...noise(2) });
    const { findings, columns } = await relate(tableOf(each((row) => 1000 + ((row * 271) % 600))));
    expect(columns[0].role).toBe("identifier");
    expect(findings).toMatchObject([{ claim: expect.stringContaining("closed and id rise and fall together") }]);
    expect(await found("association", tableOf(each((row) => 1000 + row)))).toEqual([]);
  });

  it("calls only a perfect correlation 1", async () => {
    const { normal, bell } = scene(500);
    const x = normal();
    const claimOf = async (y) => (await found("association", { x, y }))[0].claim;
    expect(await claimOf(x.map((value) => value + bell() / 2000))).toContain("(r = 0.9999)");
    expect(await claimOf(x.map((value) => Math.exp(3 * value)))).toContain("(rank correlation = 1)");
  });

  it("gives each of a few measures its own share, in their order", async () => {
    const { labels, bell } = scene(3000);
    const group = labels("abcd");
    const by = (step) => group.map((label) => step * "abcd".indexOf(label) + bell());
    const [{ claim }] = await found("association", { group, faint: by(0.45), clear: by(0.9) });
    expect(claim).toMatch(/^clear and faint differ by group, which explains [45]\d% and [12]\d% of their variance/);
  });

  it("does not restate a copy or a sum", async () => {
    const { uniform } = scene(500);
    const [a, b] = [uniform(), uniform()];
    const table = { a, b, twice: a.map((value) => 2 * value), sum: a.map((value, row) => value + b[row]) };
    expect((await relate(table)).findings).toEqual([]);
  });
});

describe("the report's associations", () => {
  it("screen every pair, and grow with the columns and not the pairs", async () => {
    const { noise, bell } = scene(50);
    const table = noise(300);
    table.noise_299 = table.noise_3.map((value) => value + bell() / 10);
    const { associations, coverage, findings } = await relate(table);
    expect(associations.partners.map(({ strongest }) => strongest.length)).toEqual(range(300, () => 10));
    expect(associations.matrix.values.map((row) => row.length)).toEqual(range(50, () => 50));
    expect(associations.matrix.columns).toEqual(expect.arrayContaining(["noise_3", "noise_299"]));
    expect(associations.partners[3].strongest[0].value).toBeCloseTo(pearson(table.noise_3, table.noise_299), 2);
    expect(coverage.find(({ pass }) => pass === "association").counts.pairsScreened).toBe(44_850);
    expect(findings.map(({ columns }) => columns.toSorted())).toEqual([["noise_299", "noise_3"]]);
  });

  it("give two labels no sign", async () => {
    const { labels, bell } = scene(400);
    const side = labels(["left", "right"]);
    const { associations } = await relate({ side, x: side.map((label) => (label === "left" ? 3 : 0) + bell()) });
    expect(associations.partners[0].strongest).toEqual([
      { column: "x", measure: "eta", value: expect.closeTo(0.83, 1) },
    ]);
  });
});

describe("simpson", () => {
  const grouped = (slope) => {
    const { labels, normal, bell, noise } = scene(600);
    const [group, own] = [labels("abc"), normal()];
    const shift = (row) => 3 * "abc".indexOf(group[row]);
    return {
      group,
      x: own.map((value, row) => value + shift(row)),
      y: own.map((value, row) => slope * value + shift(row) + bell()),
      ...noise(3),
    };
  };

  it.each([
    [-1, "reverses"],
    [0, "vanishes"],
  ])("says that a link with a slope of %d within groups %s, once", async (slope, effect) => {
    const { findings } = await relate(grouped(slope));
    expect(
      findings.filter(({ columns }) => columns.includes("x") && columns.includes("y") && columns.at(-1) !== "group"),
    ).toEqual([]);
    expect(findings.filter(({ kind }) => kind === "simpson")).toMatchObject([
      { columns: [expect.any(String), expect.any(String), "group"], evidence: { effect } },
    ]);
  });

  it("is silent where the groups agree with the whole", async () => {
    expect(await found("simpson", grouped(1))).toEqual([]);
  });

  it("finds a treatment that wins in every group and loses overall", async () => {
    const { labels, random } = scene(6000);
    const severity = labels(["mild", "severe"]);
    const treated = severity.map((level) => random() < (level === "severe" ? 0.8 : 0.2));
    const cured = severity.map((level, row) => random() < (level === "severe" ? 0.35 : 0.8) + (treated[row] ? 0.1 : 0));
    expect(await found("simpson", { severity, treated, cured })).toMatchObject([{ evidence: { effect: "reverses" } }]);

    const [{ claim }] = await found("simpson", {
      severity,
      treated,
      result: cured.map((is) => (is ? "cured" : "ill")),
    });
    expect(claim).toMatch(/is 0\.\d\d? overall, but -0.*\(counting "ill" in result as 1\)/);
  });
});
