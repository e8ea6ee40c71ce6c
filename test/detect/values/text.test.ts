import { describe, expect, test } from "vitest";
import { profile } from "../../../ts/index.js";
import { csv, range } from "../../support/tables.js";
import { find, planted, rowsBehind } from "./find.js";

const pad = (number) => String(number).padStart(2, "0");
const isoDays = range(100, (row) => `2024-${pad(1 + (row % 12))}-${13 + (row % 15)}`);

describe("stray-values", () => {
  test("one code after 999 numbers is a stray, and the rest keep their statistics", async () => {
    const source = csv("x", ...range(999, (row) => 1001 + row), "C2000");
    const { findings, columns } = await profile(source, { detectors: ["stray-values"], workers: 0 });
    expect(findings[0].evidence).toMatchObject({ count: 1, values: ["C2000"], exampleRows: [999] });
    expect(columns[0]).toMatchObject({ missing: 0, distinct: 1000, mean: 1500 });
  });

  test('"2,4" among whole numbers is a stray and not 2.4', async () => {
    for (const source of [csv("a,b", "2,0.5", "2,1.5", '"2,4",2.5', "0,3.5"), { a: ["2", "2", "2,4", "0"] }]) {
      const [{ claim }] = await find("stray-values", source);
      expect(claim).toBe('a holds numbers except in 1 of 4 cells ("2,4"), so it is read as text.');
    }
  });

  test("a day that does not exist is a stray among dates, and a placeholder is not", async () => {
    const source = csv("day", ...planted(isoDays, { 5: "unknown", 8: "2024-02-30" }));
    const [finding] = await find("stray-values", source);
    expect([finding.evidence.parsedAs, await rowsBehind(source, finding)]).toEqual(["date", [8]]);
  });

  test.each([[{ 3: "007" }], [{ 3: "007", 9: "?" }], [{ 3: "0E0", 9: "A12" }]])(
    "numbers beside codes such as %j stay text",
    async (codes) => {
      const source = csv(
        "x",
        ...planted(
          range(100, (row) => 100 + row),
          codes,
        ),
      );
      const { findings, columns } = await profile(source, { detectors: ["stray-values"], workers: 0 });
      expect([findings, columns[0].mean]).toEqual([[], undefined]);
    },
  );
});

describe("spelling-variants", () => {
  const cities = range(300, (row) => ["Lisbon", "New York", "Chicago"][row % 3]);

  test("case, spacing and typos are grouped under the usual spelling", async () => {
    const source = { city: planted(cities, { 1: "new york", 4: "new york", 7: "New York ", 8: "Chicgao" }) };
    const [finding] = await find("spelling-variants", source);
    expect(finding.evidence.groups).toEqual([
      { spellings: ["New York", "new york", "New York "], counts: [97, 2, 1] },
      { spellings: ["Chicago", "Chicgao"], counts: [99, 1] },
    ]);
    expect(await rowsBehind(source, finding, { breaking: true })).toEqual([1, 4, 7, 8]);
  });

  test("clean labels are quiet", async () => {
    expect(await find("spelling-variants", { cities, store: range(300, (row) => `Store ${row % 40}`) })).toEqual([]);
  });
});

describe("mixed-formats", () => {
  test("dates in two forms are reported, and still serve as dates", async () => {
    const source = csv("day", ...planted(isoDays, { 5: "25/01/2024", 9: "26/01/2024" }));
    const { findings, columns } = await profile(source, { detectors: ["mixed-formats"], workers: 0 });
    expect(findings[0].evidence.formats.map(({ format, count }) => [format, count])).toEqual([
      ["YYYY-9-9", 98],
      ["9/9/YYYY", 2],
    ]);
    expect([columns[0].role, await rowsBehind(source, findings[0])]).toEqual(["time", [5, 9]]);
  });

  test.each([100, 20_000])("one odd code among %i is found", async (rows) => {
    const source = {
      code: planted(
        range(rows, (row) => `AB-${row}`),
        { 77: "AB_77" },
      ),
    };
    expect(await rowsBehind(source, (await find("mixed-formats", source))[0])).toEqual([77]);
  });

  test("redaction hides a format, which keeps the words of some scripts", async () => {
    const source = { x: range(200, (row) => `山田${row % 50 ? "-" : "/"}${row}`) };
    const findings = await find("mixed-formats", source, { redact: true });
    expect(findings).toHaveLength(1);
    expect(JSON.stringify(findings)).not.toContain("山田");
  });

  test("dates that read either way name dayFirst, until it is set", async () => {
    const source = csv("day,n", "03/04/2024,1", "05/06/2024,2");
    expect((await find("mixed-formats", source))[0].claim).toContain("set read.dayFirst");
    expect(await find("mixed-formats", source, { read: { dayFirst: true } })).toEqual([]);
  });

  test("ranges, addresses and codes that vary by design are quiet", async () => {
    const source = {
      age: range(90, (row) => ["<18", "18-64", "65+"][row % 3]),
      address: range(90, (row) => `${row} ${["High Street", "St. Mary's Road", "Quay"][row % 3]}`),
      code: range(90, (row) => [`A${row}`, `${row}B`, `C${row}D`][row % 3]),
    };
    expect(await find("mixed-formats", source)).toEqual([]);
  });
});

describe("personal-data", () => {
  const typesIn = async (source) =>
    (await find("personal-data", source)).map(({ evidence }) => [evidence.type, evidence.count]);

  test.each([50, 20_000])("%i email addresses are found whatever the column's name", async (rows) => {
    expect(await typesIn({ x: range(rows, (row) => `user${row}@example.org`) })).toEqual([["email", rows]]);
  });

  test("card numbers are found even when read as integers, and other long numbers are not", async () => {
    const cards = csv("x", "4111111111111111", "5555555555554444", "4012888888881881");
    expect(await typesIn(cards)).toEqual([["card", 3]]);
    expect(await typesIn(csv("x", ...range(200, (row) => 4_000_000_000_000_000 + row * 7)))).toEqual([]);
  });

  test("a phone number inside a comment is found, with its row", async () => {
    const comments = range(60, (row) => `The parcel for order ${row} came a day late and the box was badly torn`);
    const source = { x: planted(comments, { 9: "Please call me on (212) 555-0147 about the parcel" }) };
    expect(await rowsBehind(source, (await find("personal-data", source))[0])).toEqual([9]);
  });

  test("one type in many columns is one finding, and crowds out no other type", async () => {
    const emails = range(12, (at) => [`e${at}`, range(30, (row) => (row === at ? `u${row}@example.org` : "none"))]);
    const source = { ...Object.fromEntries(emails), phone: range(30, (row) => `(212) 555-01${10 + row}`) };
    const [email, phone] = await find("personal-data", source);
    expect(email.claim).toMatch(/^12 columns hold email addresses, in 12 cells: e\d+, .* and 8 more\.$/);
    expect(email.evidence).toMatchObject({ rows: 360, counts: range(12, () => 1) });
    expect([await rowsBehind(source, email), phone.columns]).toEqual([range(12), ["phone"]]);
  });

  test("signed amounts with a unit are no phone numbers", async () => {
    expect(await typesIn({ x: range(50, (row) => `+${109_754_219 + 977 * row} EUR`) })).toEqual([]);
  });

  test("a column's name is no evidence", async () => {
    expect(await typesIn({ email: range(50, (row) => `version 1.2.${row % 9}.0`) })).toEqual([]);
  });
});

test("letters that subdivide a numbering are no strays, and those among numbered labels are a note", async () => {
  expect(await find("stray-values", csv("family", ...range(60, (row) => 100 + row), "136A", "136B", "140a"))).toEqual(
    [],
  );
  const grades = csv("grade", ...range(300, (row) => (row % 20 ? 9 + (row % 4) : "other")));
  expect((await find("stray-values", grades))[0].severity).toBe("note");
});

test("labels that differ only in how an accent is encoded are variants, and the claim says so", async () => {
  const source = { city: [...range(30, (row) => ["Cádiz", "Delft", "서울"][row % 3]), "Cádiz".normalize("NFD")] };
  const [finding] = await find("spelling-variants", source);
  expect(finding.claim).toMatch(/\(10\) and .*\(1\), whose accents are encoded differently/);
  expect(await rowsBehind(source, finding)).toEqual([30]);
});

test("names that occur once each and differ by a hyphen are two names", async () => {
  expect(await find("spelling-variants", { city: ["Basse-Terre", "Basseterre", "Lima", "Oslo"] })).toEqual([]);
});

test("coverage says where labels were too many to seek typos", async () => {
  const source = { code: range(800, (row) => `part ${row % 400}`) };
  const { coverage } = await profile(source, { detectors: ["spelling-variants"], workers: 0 });
  expect(coverage.find(({ pass }) => pass === "spelling-variants")).toMatchObject({
    status: "capped",
    counts: { columnsWithoutTypoSearch: 1 },
  });
});

test("model names have no format to keep to, and dates before 1900 have that of later ones", async () => {
  const model = range(200, (row) => [`A-${300 + row}`, `B-717-${row}`][row % 2]);
  const began = range(200, (row) => `${1 + (row % 12)}/${1 + (row % 11)}/${1850 + row / 2 - (row % 2) / 2}`);
  const findings = await find("mixed-formats", { model, began });
  expect(findings.filter(({ evidence }) => !evidence.ambiguous)).toEqual([]);
});
