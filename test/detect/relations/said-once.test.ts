import { expect, test } from "vitest";
import { found, relate, scene } from "./scene.js";

const meanOf = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

function shops() {
  const { each, bell } = scene(800);
  const baked = each((row) => Math.round(100 + 40 * (row % 4) + 16 * bell()));
  const left = each((row) => Math.round(20 + 4 * (row % 4) + 5 * bell()));
  return {
    day: each((row) => new Date(Date.UTC(2020, 0, 1 + (row >> 2)))),
    shop: each((row) => "abcd"[row % 4]),
    region: each((row) => (row % 4 < 2 ? "north" : "south")),
    baked,
    left,
    sold: each((row) => baked[row] - left[row]),
  };
}

test("that a measure differs by a panel's entity is not said again as a rule, a paradox or a prediction", async () => {
  const { findings } = await relate(shops());
  expect(new Set(findings.map(({ kind }) => kind))).toEqual(new Set(["association"]));
  expect(findings.flatMap(({ columns }) => columns)).not.toContain("region");
});

test("the labels that divide one measure make one finding", async () => {
  const { labels, each, bell } = scene(2000);
  const [size, tone] = [labels("smlx"), labels("rgby")];
  const price = each((row) => 1.2 * "smlx".indexOf(size[row]) + 0.8 * "rgby".indexOf(tone[row]) + bell());
  expect(await found("association", { size, tone, price })).toMatchObject([
    {
      columns: ["size", "tone", "price"],
      claim: expect.stringMatching(/^price differs by size.*also differs by tone/),
    },
  ]);
});

test("means in thousands take commas, unless they may be years", async () => {
  const { labels, each, bell } = scene(600);
  const group = labels("abc");
  const claimAt = async (level) => {
    const amount = each((row) => level + 20 * "abc".indexOf(group[row]) + 9 * bell());
    return (await found("association", { group, amount }))[0].claim;
  };
  expect(await claimAt(4500)).toMatch(/from 4,\d{3}/);
  expect(await claimAt(1950)).toMatch(/from 19\d\d/);
});

test("associations in a table larger than the sample are counted on every row", async () => {
  const { labels, each, bell, normal, random, pick } = scene(20_000);
  const [group, first, x] = [labels("abcd"), labels("pqr"), normal()];
  const table = {
    group,
    amount: each((row) => "abcd".indexOf(group[row]) + bell()),
    first,
    second: each((row) => (random() < 0.5 ? first[row] : pick([..."pqr"]))),
    x,
    y: each((row) => x[row] + bell()),
  };
  const findings = await found("association", table);
  expect(findings).toMatchObject(Array(3).fill({ basis: "exact", evidence: { rows: 20_000 } }));
  const { extremes } = findings.find(({ columns }) => columns.includes("group")).evidence;
  expect(extremes[0].mean).toBeCloseTo(meanOf(table.amount.filter((_, row) => group[row] === "a")), 9);
  const { example } = findings.find(({ columns }) => columns.includes("first")).evidence;
  const agrees = table.second
    .filter((_, row) => first[row] === example.values[0])
    .map((own) => own === example.values[1]);
  const reverse = first
    .filter((_, row) => table.second[row] === example.values[0])
    .map((own) => own === example.values[1]);
  expect([meanOf(agrees), meanOf(reverse)]).toContain(example.share);
});

test("a measure has one contrast at most", async () => {
  const { labels, each, bell } = scene(3000);
  const [first, second] = [labels("abcdef"), labels("uvwxyz")];
  const amount = each((row) => 2 * Number(first[row] === "a") + 1.6 * Number(second[row] === "u") + bell());
  expect(await found("contrast", { first, second, amount })).toMatchObject([{ columns: ["first", "amount"] }]);
});

test("labels that share a level are not said to predict each other", async () => {
  const { each, random, pick, labels } = scene(3000);
  const [line, plan] = [each(() => random() < 0.35), labels("ab")];
  const table = {
    plan,
    line: each((row) => (line[row] ? "none" : pick(["fast", "slow"]))),
    backup: each((row) => (line[row] ? "no line" : pick(["yes", "no"]))),
    support: each((row) => (line[row] ? "no line" : (plan[row] === "a") === random() < 0.85 ? "yes" : "no")),
  };
  const kinds = (await relate(table)).findings.map(({ kind }) => kind);
  expect(kinds).toContain("rule");
  expect(kinds).not.toContain("predictable");
});
