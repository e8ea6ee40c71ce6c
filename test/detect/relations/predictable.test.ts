import { describe, expect, it } from "vitest";
import { range } from "../../support/tables.js";
import { found, relate, scene } from "./scene.js";

const driversOf = ({ columns }) => [columns.slice(0, -1).sort(), columns.at(-1)];

describe("predictable", () => {
  it("finds a pure interaction among noise, and says it once", async () => {
    const { normal, noise, random } = scene(2000);
    const [a, b] = [normal(), normal()];
    const xor = a.map((value, row) => value * b[row] > 0 !== random() < 0.03);
    const findings = await found("predictable", { ...noise(20), a, b, xor });
    expect(findings.map(driversOf)).toEqual([[["a", "b"], "xor"]]);
    expect(findings[0].evidence.explained).toBeGreaterThan(0.7);
    expect(findings[0].evidence.explainedByOne).toBeLessThan(0.05);
  });

  it("finds a rare class among common ones that nothing explains", async () => {
    const { uniform, noise, pick } = scene(8000);
    const [a, b] = [uniform(), uniform()];
    const status = a.map((value, row) => (value > 0.9 && b[row] > 0.88 ? "fraud" : pick(["new", "open", "done"])));
    const findings = await found("predictable", { a, b, status, ...noise(4) });
    expect(findings.map(driversOf)).toEqual([[["a", "b"], "status"]]);
    expect(findings[0].evidence.value).toBe("fraud");
  });

  it("learns from a label with many levels", async () => {
    const { labels, normal, bell } = scene(6000);
    const effects = new Map(range(150, (number) => [`store ${number}`, bell()]));
    const [store, x] = [labels([...effects.keys()]), normal()];
    const sales = x.map((value, row) => value + effects.get(store[row]) + bell() / 3);
    expect((await found("predictable", { store, x, sales })).map(driversOf)).toEqual([[["store", "x"], "sales"]]);
  });

  it("leaves a link that one column explains to association", async () => {
    const { normal, bell, noise } = scene(2000);
    const x = normal();
    expect(await found("predictable", { x, y: x.map((value) => value + bell() / 2), ...noise(3) })).toEqual([]);
  });

  it("counts in coverage what its caps left out", async () => {
    const { coverage } = await relate(scene(100).noise(40));
    const counts = { targets: 32, targetsLeftOut: 8, featuresLeftOut: 7 };
    expect(coverage.find(({ pass }) => pass === "predictable")).toMatchObject({ status: "capped", counts });
  });
});
