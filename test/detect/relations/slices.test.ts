import { describe, expect, it } from "vitest";
import { roundestBetween } from "../../../ts/detect/relations/slices/conditions.js";
import { range } from "../../support/tables.js";
import { rowsBehind } from "../values/find.js";
import { found, relate, scene } from "./scene.js";

describe("rule", () => {
  it("finds a level and a round threshold, and counts them on every row", async () => {
    const { labels, each, random, pick, noise } = scene(30_000);
    const [region, amount] = [labels(["north", "south", "east", "west"]), each(() => Math.floor(random() * 1000))];
    const meets = (row) => region[row] === "west" && amount[row] >= 600;
    const tier = each((row) => (meets(row) ? "gold" : pick(["gold", "silver", "bronze"])));
    const table = { region, amount, tier, ...noise(3) };
    const [finding, ...others] = await found("rule", table);
    const rows = range(30_000).filter(meets);
    expect(others).toEqual([]);
    expect(finding).toMatchObject({
      basis: "exact",
      columns: ["region", "amount", "tier"],
      evidence: { rows: rows.length, exceptions: 0 },
    });
    expect(finding.claim).toMatch(/^Where region is "west" and amount is at least 600, tier is "gold" in all /);
    expect(await rowsBehind(table, finding)).toEqual(rows);
  });

  it("names the rows that break it, and does not count missing ones among them", async () => {
    const { labels, pick } = scene(20_000);
    const plan = labels(["basic", "plus", "pro", "team"]).fill("pro", 100, 103);
    const billing = plan.map((name) => (name === "pro" ? "annual" : pick(["annual", "monthly", "weekly"])));
    const table = { plan, billing: billing.with(100, "monthly").with(101, null).with(102, "weekly") };
    const [finding] = await found("rule", table);
    expect(finding).toMatchObject({ severity: "warning", evidence: { exceptions: 2, exampleRows: [100, 102] } });
    expect(await rowsBehind(table, finding, { breaking: true })).toEqual([100, 102]);
  });

  it("says once that several columns mark the same rows", async () => {
    const { labels, pick } = scene(2000);
    const line = labels(["none", "copper", "fibre"]);
    const extra = () => line.map((kind) => (kind === "none" ? "no line" : pick(["on", "off"])));
    const { findings } = await relate({ line, a: extra(), b: extra(), c: extra() });
    expect(findings).toMatchObject([
      { kind: "rule", claim: expect.stringMatching(/line is "none" and ., . and . are "no line"/) },
    ]);
  });

  it("does not state one common price as a range of prices", async () => {
    const { each, random, pick } = scene(2000);
    const isBestSeller = each(() => random() < 0.1);
    const price = isBestSeller.map((is) => (is ? 30.25 : Math.round(6000 * random()) / 100));
    const aisle = isBestSeller.map((is) => (is ? "garden" : pick(["garden", "toys", "books", "food"])));
    expect(await found("rule", { price, aisle })).toEqual([]);
  });

  it("states no threshold in microseconds where a hint calls a time a measure", async () => {
    const { labels, bell } = scene(1000);
    const group = labels("abcd");
    const at = group.map((label) => new Date(1.6e12 + 1e9 * (bell() + (label === "a" ? 20 : 0))));
    const { findings } = await relate({ group, at }, { hints: { roles: { at: "measure" } } });
    expect(findings.map(({ claim }) => claim).join()).not.toMatch(/\d{9}|(,\d{3}){3}/);
  });

  it("does not take the far end of a smooth slope for one", async () => {
    const { normal, random } = scene(6000);
    const x = normal();
    const { findings } = await relate({ x, flag: x.map((value) => random() < 1 / (1 + Math.exp(-3 * value))) });
    expect(findings.map(({ kind }) => kind)).toEqual(["association"]);
  });

  it.each([
    [497.2, 503.1, 500],
    [17, 18, 18],
    [60, 61, 60],
    [-3, 4, 0],
    [-0.128, -0.113, -0.12],
    [0.3, 0.3, 0.3],
  ])("rounds a threshold between %d and %d to %d", (low, high, roundest) =>
    expect(roundestBetween(low, high)).toBe(roundest),
  );
});

describe("contrast", () => {
  const weighed = (change) => {
    const { labels, bell, noise } = scene(1200);
    const site = labels("abcde");
    return { site, weight: site.map((name) => change(Math.exp(4 + bell() / 4), name === "c")), ...noise(3) };
  };

  it("warns of a group in another unit, and says nothing else of it", async () => {
    const table = weighed((weight, isOdd) => (isOdd ? weight * 1000 : weight));
    const { findings } = await relate(table);
    const evidence = {
      group: [{ column: "site", is: "=", value: "c" }],
      likelyUnitError: true,
      multiple: expect.closeTo(1000, -2),
    };
    expect(findings).toMatchObject([{ kind: "contrast", severity: "warning", columns: ["site", "weight"], evidence }]);
    expect(await rowsBehind(table, findings[0])).toEqual(range(1200).filter((row) => table.site[row] === "c"));
  });

  it("notes a group that is merely higher", async () => {
    const { findings } = await relate(weighed((weight, isOdd) => (isOdd ? weight + 20 : weight)));
    expect(findings).toMatchObject([{ kind: "contrast", severity: "note" }]);
    expect(findings[0].evidence.multiple).toBeUndefined();
  });

  it("finds a group that takes two levels to name", async () => {
    const { labels, each, bell } = scene(4000);
    const [shop, product] = [labels("abcd"), labels("wxyz")];
    const price = each((row) => 50 + 5 * bell() + (shop[row] === "b" && product[row] === "y" ? 20 : 0));
    const findings = await found("contrast", { shop, product, price });
    expect(findings.map(({ evidence }) => evidence.group.map(({ value }) => value).sort())).toEqual([["b", "y"]]);
  });
});

describe("hotspot", () => {
  const crossed = (change) => {
    const { labels, random } = scene(20_000);
    const [a, b] = [labels("abcdef"), labels("uvwxyz")];
    for (const row of a.keys()) [a[row], b[row]] = change(a[row] + b[row], random());
    return { a, b };
  };

  it("finds a combination that never occurs", async () => {
    const { findings } = await relate(
      crossed((pair, luck) => (pair === "cw" ? `c${"uvxyz"[Math.floor(luck * 5)]}` : pair)),
    );
    expect(findings).toMatchObject([
      { kind: "hotspot", basis: "exact", evidence: { effect: "absent", count: 0, rows: 20_000 } },
    ]);
  });

  it("counts an over-full one on every row", async () => {
    const table = crossed((pair, luck) => (luck < 0.12 ? "ez" : pair));
    const { findings } = await relate(table);
    const rows = range(20_000).filter((row) => table.a[row] + table.b[row] === "ez");
    expect(findings).toMatchObject([{ kind: "hotspot", evidence: { effect: "over-full", count: rows.length } }]);
    expect(await rowsBehind(table, findings[0])).toEqual(rows);
  });
});
