import { describe, expect, test } from "vitest";
import { range, seededRandom } from "../../support/tables.js";
import { find, normals, planted, rowsBehind, wholeNormals } from "./find.js";

const claims = async (kind, source) => (await find(kind, source)).map(({ claim }) => claim);

describe("missing", () => {
  test("empty and partly missing columns are told apart, and a few holes are left to the card", async () => {
    const source = {
      a: range(100, () => null),
      b: range(100, (row) => (row % 4 ? row : null)),
      c: planted(range(100), { 3: null }),
    };
    expect(await claims("missing", source)).toEqual([
      "a is empty: missing in all 100 rows.",
      "b is missing in 25 of 100 rows (25%).",
    ]);
  });

  test("many columns are one finding", async () => {
    const source = Object.fromEntries(range(8, (at) => [`c${at}`, range(30, (row) => (row % 10 === at ? null : row))]));
    const findings = await find("missing", source);
    expect([findings.length, await rowsBehind(source, findings[0])]).toEqual([
      1,
      range(30).filter((row) => row % 10 < 8),
    ]);
  });

  test("one hole in a short column is left to the card", async () => {
    expect(await find("missing", { x: planted(range(8), { 0: null }) })).toEqual([]);
  });
});

describe("constant and concentration", () => {
  test("a constant needs two rows", async () => {
    expect(await claims("constant", { a: [5, 5], b: [null, null], c: [1, 2] })).toEqual(["a is 5 in all 2 rows."]);
    expect(await claims("constant", { a: [5] })).toEqual([]);
  });

  test("the few other values are the exceptions", async () => {
    const source = {
      x: planted(
        range(500, () => "EUR"),
        { 3: "USD", 8: null, 70: "GBP" },
      ),
      flag: range(500, (row) => row < 15),
    };
    const findings = await find("concentration", source);
    expect(findings.map(({ claim }) => claim)).toEqual(['x is "EUR" in all but 2 of 499 rows (99.6%).']);
    expect(await rowsBehind(source, findings[0], { breaking: true })).toEqual([3, 70]);
  });
});

describe("pile-up", () => {
  test("a cap and a floor are each found", async () => {
    const source = { x: normals(2000, 50, 10).map((value) => Math.min(65, Math.max(35, value))) };
    const findings = await find("pile-up", source);
    expect(findings.map(({ evidence }) => `${evidence.side} ${evidence.value}`).sort()).toEqual(["cap 65", "floor 35"]);
    expect(await rowsBehind(source, findings[0])).toHaveLength(findings[0].evidence.count);
  });

  test("a rating scale's end, zeros and a count's ones are not", async () => {
    const random = seededRandom(2);
    const source = {
      rating: wholeNormals(2000, 10, 3).map((value) => Math.max(0, Math.min(10, value))),
      rain: normals(2000, 0, 3).map((value) => Math.max(0, value)),
      items: range(2000, () => (random() < 0.7 ? 1 : 2 + Math.floor(random() * 30))),
    };
    expect(await find("pile-up", source)).toEqual([]);
  });
});

describe("heaping and digits", () => {
  const ages = wholeNormals(1500, 45, 12).map((age, row) => (row % 2 ? age : Math.round(age / 5) * 5));

  test.each([1, 1000, 0.01])("rounding to 5 is found in a unit of %f", async (unit) => {
    const source = { x: ages.map((age) => age * unit) };
    const [finding] = await find("heaping", source);
    expect(finding.evidence.multiple).toBe(5 * unit);
    expect(await rowsBehind(source, finding)).toEqual(range(1500).filter((row) => ages[row] && ages[row] % 5 === 0));
  });

  test("an instrument's step and one favourite value are not rounding", async () => {
    const plain = wholeNormals(1500, 45, 12);
    const hours = plain.map((value, row) => (row % 2 ? value : 40));
    const source = { plain, hours, byTwo: plain.map((value) => value * 2), byFive: plain.map((value) => value * 5) };
    expect(await find("heaping", source)).toEqual([]);
  });

  test("uneven last digits are found on request", async () => {
    const honest = wholeNormals(1000, 5000, 900);
    const source = { honest, adjusted: honest.map((value, row) => (row % 4 ? value : value - (value % 10) + 7)) };
    const findings = await find("last-digit", source);
    expect(findings.map(({ columns, evidence }) => [columns[0], evidence.digit])).toEqual([["adjusted", 7]]);
  });

  test("first digits that break Benford's law are found on request", async () => {
    const honest = normals(2000, 6, 2).map(Math.exp);
    const source = { honest, padded: honest.map((value, row) => (row % 6 ? value : 4900 + (row % 99))) };
    const findings = await find("benford", source);
    expect(findings.map(({ columns, evidence }) => [columns[0], evidence.digit])).toEqual([["padded", 4]]);
  });
});

test("rounding is judged against the column's own grid", async () => {
  const x = wholeNormals(600, 170, 20).map((steps, row) => 25 * (row % 4 ? 2 * Math.round(steps / 2) : steps));
  const [{ evidence }] = await find("heaping", { x });
  expect(evidence).toMatchObject({ multiple: 50, expectedShare: 0.5 });
});

test("a pile at 100 is a note, since a share can go no higher", async () => {
  const severityAt = async (cap) =>
    (await find("pile-up", { x: normals(500, cap - 10, 10).map((value) => Math.min(cap, value)) }))[0].severity;
  expect([await severityAt(100), await severityAt(120)]).toEqual(["note", "warning"]);
});
