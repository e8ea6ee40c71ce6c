import { describe, expect, it } from "vitest";
import { found, relate, scene } from "./scene.js";

describe("outcome", () => {
  it("describes the target, and the shape of each driver", async () => {
    const { uniform, labels, each, bell, noise } = scene(4000);
    const [line, curve, step, group] = [uniform(), uniform(), uniform(), labels("abc")];
    const y = each(
      (row) =>
        3 * line[row] +
        12 * (curve[row] - 0.5) ** 2 +
        (step[row] > 0.7 ? 2 : 0) +
        "abc".indexOf(group[row]) +
        bell() / 2,
    );
    const [summary, ...drivers] = await found("outcome", { line, curve, step, group, y, ...noise(4) }, { target: "y" });
    expect(summary.columns).toEqual(["y"]);
    expect(summary.evidence.explained).toBeGreaterThan(0.85);
    const shapes = Object.fromEntries(drivers.map(({ columns, evidence }) => [columns[0], evidence.shape]));
    expect(shapes).toEqual({ line: "line", curve: "curve", step: "step", group: "groups" });
    expect(drivers.find(({ columns }) => columns[0] === "step").evidence.threshold).toBeCloseTo(0.7, 2);
  });

  it("comes first, and its drivers by strength, though other findings name their columns", async () => {
    const { labels, each, bell } = scene(4000);
    const [strong, weak] = [labels("abcde"), labels("uvwxy")];
    const y = each(
      (row) =>
        "abcde".indexOf(strong[row]) + 0.8 * "uvwxy".indexOf(weak[row]) + bell() * (strong[row] === "a" ? 2 : 0.3),
    );
    const { findings } = await relate({ strong, weak, y, copy: y.map((value) => 2 * value) }, { target: "y" });
    const outcomes = findings.filter(({ kind }) => kind === "outcome");
    expect(outcomes.map(({ columns }) => columns[0])).toEqual(["y", "strong", "weak"]);
  });

  it.each([
    [86_400_000, /from \d{4}-\d\d-\d\d where/],
    [60_000, /from \d{4}-\d\d-\d\d \d\d:\d\d UTC where/],
  ])("writes mean times no finer than it takes to tell them apart, in steps of %d ms", async (step, written) => {
    const { labels, bell } = scene(600);
    const group = labels("abc");
    const at = group.map((label) => new Date(1.6e12 + step * (20 * "abc".indexOf(label) + 9 * bell())));
    expect((await found("outcome", { group, at }, { target: "at" }))[1].claim).toMatch(written);
  });

  it("says so where nothing predicts the target", async () => {
    const { each, noise } = scene(1000);
    const { findings } = await relate(
      { lost: each((row) => (row * 7919) % 1000 < 250), ...noise(8) },
      { target: "lost" },
    );
    expect(findings.map(({ claim }) => claim)).toEqual([
      "lost is true in 25% of 1,000 rows; no model, leaks aside, predicts it better than chance.",
    ]);
  });

  it("says in coverage why a target cannot be modelled", async () => {
    const { each, noise } = scene(200);
    const { coverage } = await relate({ name: each((row) => `item-${row}`), ...noise(2) }, { target: "name" });
    expect(coverage.find(({ pass }) => pass === "outcome")).toMatchObject({
      status: "not-applicable",
      reason: expect.stringContaining("seldom repeat"),
    });
  });
});

describe("leakage", () => {
  it("finds every kind of leak at once, spares an honest driver, and keeps them out of the model", async () => {
    const { normal, random, bell, noise } = scene(3000);
    const honest = normal();
    const lost = honest.map((value) => random() < 1 / (1 + Math.exp(1 - 2 * value)));
    const table = {
      honest,
      status: lost.map((isLost) => (isLost ? "closed" : "open")),
      remark: lost.map((isLost, row) => (isLost && random() < 0.6 ? `called ${row} times to leave` : null)),
      refund: lost.map((isLost) => (isLost && random() < 0.7 ? 5 + 50 * random() : 0)),
      score: lost.map((isLost) => 3.7 * Number(isLost) + bell()),
      lost,
      ...noise(3),
    };
    const { findings } = await relate(table, { target: "lost" });
    const leaks = findings.filter(({ kind }) => kind === "leakage");
    expect(Object.fromEntries(leaks.map(({ columns, evidence }) => [columns.join(), evidence.by]))).toEqual({
      "status,lost": "recoding",
      "remark,lost": "missingness",
      "refund,lost": "rule",
      "score,lost": "strength",
    });
    const summary = findings.find(({ kind, columns }) => kind === "outcome" && columns.length === 1);
    expect(summary.evidence.drivers.map(({ column }) => column)).toEqual(["honest"]);
  });

  it("finds the parts of an identity, whichever of them is the target", async () => {
    const { each, random, noise } = scene(500);
    const [net, tax] = [each(() => Math.floor(random() * 900)), each(() => Math.floor(random() * 900))];
    const table = { net, tax, gross: net.map((value, row) => value + tax[row]), ...noise(2) };
    for (const target of ["gross", "tax"]) {
      const [{ columns, evidence }, ...others] = await found("leakage", table, { target });
      expect([columns.toSorted(), columns.at(-1), evidence.by, others]).toEqual([
        ["gross", "net", "tax"],
        target,
        "identity",
        [],
      ]);
    }
  });

  it("finds an id that was handed out by outcome", async () => {
    const { each, noise } = scene(600);
    const table = { id: each((row) => row + 1), sick: each((row) => row >= 400), ...noise(2) };
    expect((await found("leakage", table, { target: "sick" })).map(({ columns }) => columns)).toEqual([["id", "sick"]]);
  });
});

describe("model-failure", () => {
  const noisyIn = (spread) => {
    const { normal, labels, bell, noise } = scene(4000);
    const [x, site] = [normal(), labels("abcde")];
    return { x, site, y: x.map((value, row) => 3 * value + bell() * (site[row] === "d" ? spread : 1)), ...noise(3) };
  };

  it("finds the group in which the errors are large", async () => {
    const findings = await found("model-failure", noisyIn(4), { target: "y" });
    expect(findings).toMatchObject([
      { columns: ["site", "y"], evidence: { slice: [{ value: "d" }], inside: expect.closeTo(3.2, 0) } },
    ]);
  });

  it("finds the group in which classes are guessed", async () => {
    const { x, site } = noisyIn(1);
    const { random } = scene(0, 2);
    const y = x.map((value, row) => random() < (site[row] === "d" ? 0.5 : 0.05) !== value > 0);
    const [finding] = await found("model-failure", { x, site, y }, { target: "y" });
    expect(finding.evidence).toMatchObject({
      slice: [{ value: "d" }],
      error: "wrong-class",
      inside: expect.closeTo(0.5, 1),
    });
  });

  it("is silent where the errors are alike everywhere", async () => {
    expect(await found("model-failure", noisyIn(1.01), { target: "y" })).toEqual([]);
  });
});
