import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { manyToDigest, manyToMarkdown, profile, profileMany } from "../../ts/index.js";
import { draws } from "../detect/structure/draws.js";
import { planted } from "../detect/values/find.js";
import { describeWithSharedData, sharedPath } from "../support/shared-data.js";
import { csv, range } from "../support/tables.js";

const options = { workers: 0, detectors: ["key"] };
const linksOf = async (sources, more) => (await profileMany(sources, { ...options, ...more })).findings;
const pairsOf = async (sources) => (await linksOf(sources)).map(({ columns }) => columns.join(" > "));

const { whole, amounts, column } = draws(5000);
const ids = (count) => range(count, (row) => row + 1);
const customers = { id: ids(300), name: range(300, (row) => `name ${row}`) };

test("each table gets the report that it would get alone, whatever its name", async () => {
  const report = await profileMany(Object.fromEntries([["__proto__", customers]]), { workers: 0 });
  expect(Object.entries(report.tables)).toEqual([["__proto__", await profile(customers, { workers: 0 })]]);
});

test.each(["customer_id", "CustomerID", "billing_customer_id", "customer"])(
  "%s refers to customers.id",
  async (name) => {
    const orders = { id: ids(5000), [name]: whole(1, 250), quantity: whole(1, 9), age: whole(18, 90) };
    expect(await pairsOf({ orders, customers })).toEqual([`orders.${name} > customers.id`]);
  },
);

test.each([
  ["warehouse", "warehouses"],
  ["movie", "movies"],
  ["company", "companies"],
  ["status", "statuses"],
  ["address", "addresses"],
  ["person", "people"],
  ["diagnosis", "diagnoses"],
  ["sku", "skus"],
])("%s_id refers to the id of %s", async (word, table) => {
  const sources = { orders: { [`${word}_id`]: whole(1, 100) }, [table]: { id: ids(300) } };
  expect(await pairsOf(sources)).toEqual([`orders.${word}_id > ${table}.id`]);
});

test("a digest of many tables keeps to its length, and counts the tables that it leaves out", async () => {
  const report = await profileMany(Object.fromEntries(range(12, (at) => [`table ${at}`, { n: [1, 1] }])), options);
  for (const length of range(120, (step) => step * 9))
    expect(manyToDigest(report, length).length).toBeLessThanOrEqual(length);
  expect(manyToDigest(report, 200)).toMatch(/table 0: 2 rows by 1 column\..*\(\d+ tables left out\)$/s);
  expect(manyToDigest(report, 10_000)).not.toContain("left out");
  expect(() => manyToDigest(report, -1)).toThrow("maxCharacters");
});

test("orphans are counted on all rows and named, and their cells are hidden by redact", async () => {
  const buyers = planted(whole(1, 300), { 7: 301, 4999: 305, 20: null });
  const orders = csv("customer_id,amount", ...buyers.map((buyer) => `${buyer ?? ""},5`));
  const report = await profileMany({ orders, customers }, options);
  expect(report.findings).toMatchObject([
    {
      severity: "warning",
      evidence: { rows: 4999, exceptions: 2, exampleRows: [7, 4999] },
      exampleCells: [[301], [305]],
    },
  ]);
  expect(manyToMarkdown(report)).toContain(
    "2 of 4,999 rows (0.04%) have no match there. It breaks at lines 9 and 5001.",
  );
  expect((await linksOf({ orders, customers }, { redact: true }))[0].exampleCells).toBeUndefined();
});

test("sparse numbers and codes are linked by their values, with up to a fifth of orphans", async () => {
  const accounts = {
    number: range(400, (row) => 1_000_003 + row * row * 13),
    code: range(400, (row) => `K-${row * 7}`),
  };
  const pick = (values, orphanShare) =>
    whole(0, 399).map((at, row) => (row < orphanShare * 5000 ? values[at] + 1 : values[at]));
  expect(
    await pairsOf({ accounts, a: { payer: pick(accounts.number, 0.15) }, b: { tag: pick(accounts.code, 0) } }),
  ).toEqual(["a.payer > accounts.number", "b.tag > accounts.code"]);
  expect(await pairsOf({ accounts, a: { payer: pick(accounts.number, 0.3) } })).toEqual([]);
});

test("small dense numbers that only contain each other are not linked", async () => {
  const reviews = { id: ids(5000), stars: whole(1, 5), shop_id: whole(1, 40), price: amounts() };
  expect(await pairsOf({ reviews, customers, products: { id: ids(120) } })).toEqual([]);
});

test("a tree in one table is found, and numbers that run in circles are not", async () => {
  const boss = column((row) => (row === 0 ? null : 1 + Math.floor((row - 1) / 4)));
  const desk = planted(whole(1, 5000), { 9: null, 0: 1 });
  expect(await pairsOf({ staff: { id: ids(5000), boss, desk } })).toEqual(["staff.boss > staff.id"]);
});

test("a composite key is matched as a whole", async () => {
  const grid = range(600, (row) => ({ shop: `s${row % 20}`, week: Math.floor(row / 20) })).slice(1);
  const sales = {
    week: planted(whole(1, 29), { 3: 0 }),
    shop: planted(
      whole(0, 19).map((at) => `s${at}`),
      { 3: "s0" },
    ),
  };
  const [finding] = await linksOf({ sales, targets: grid });
  expect(finding.columns).toEqual(["sales.shop", "sales.week", "targets.shop", "targets.week"]);
  expect(finding.evidence.exampleRows).toEqual([3]);
});

test("a table that extends another refers to it once, and not the other way", async () => {
  const sources = { user_profiles: { user_id: ids(300) }, users: { user_id: ids(300) } };
  expect(await pairsOf(sources)).toEqual(["user_profiles.user_id > users.user_id"]);
});

test("a target applies to the table that has it, and options can be given to one table", async () => {
  const sources = { a: csv("x,y", "1,2"), b: csv("z", "3") };
  const { tables } = await profileMany(sources, {
    workers: 0,
    target: "y",
    perTable: { b: { read: { types: { z: "string" } } } },
  });
  expect([tables.a.overview.target, tables.b.overview.target, tables.b.columns[0].type]).toEqual([
    "y",
    undefined,
    "string",
  ]);
});

test.each([
  [[customers], {}, /`sources` must be an object/],
  [{ customers }, { target: "nam" }, /Did you mean "name"/],
  [{ customers }, { perTable: { customer: {} } }, /Unknown table "customer"/],
  [{ customers, gone: "no/such.csv" }, {}, /^In table "gone": .*no\/such.csv/],
])("bad input %# is refused with its cause", async (sources, more, message) => {
  await expect(linksOf(sources, more)).rejects.toThrow(message);
});

test("a deadline that has passed is recorded", async () => {
  const report = await profileMany({ customers }, { ...options, deadlineSeconds: 0 });
  expect(report.coverage).toEqual([{ pass: "foreign-key", status: "skipped", reason: "deadline reached" }]);
  expect(manyToDigest(report)).toMatch(/^1 table, not searched for links: deadline reached\./);
});

describeWithSharedData("real tables", () => {
  const names = () =>
    readdirSync(sharedPath("chinook")).flatMap((file) => (file.endsWith(".csv") ? [file.slice(0, -4)] : []));
  const chinook = (some) => Object.fromEntries(some.map((name) => [name, sharedPath(`chinook/${name}.csv`)]));
  const DECLARED = [
    ...[
      "Album.ArtistId",
      "Invoice.CustomerId",
      "InvoiceLine.InvoiceId",
      "InvoiceLine.TrackId",
      "PlaylistTrack.PlaylistId",
      "PlaylistTrack.TrackId",
      "Track.AlbumId",
      "Track.GenreId",
      "Track.MediaTypeId",
    ].map((child) => child.replace(/.*\.(\w+)Id/, "$& > $1.$1Id")),
    "Customer.SupportRepId > Employee.EmployeeId",
    "Employee.ReportsTo > Employee.EmployeeId",
  ];

  test("Chinook has its eleven links, the same in any order and with any workers", async () => {
    const report = await profileMany(chinook(names()), options);
    expect(report.findings.map(({ columns }) => columns.join(" > "))).toEqual(DECLARED);
    expect(report.findings.map(({ evidence }) => evidence.support)).toEqual([
      ...Array(9).fill("name"),
      "range",
      "range",
    ]);
    expect(await linksOf(chinook(names().reverse()), { workers: 2 })).toEqual(report.findings);
    for (const length of [0, 60, 900, 4000]) expect(manyToDigest(report, length).length).toBeLessThanOrEqual(length);
  });

  test("ids whose own table is absent are not linked to another", async () => {
    expect(await pairsOf(chinook(["Track", "Invoice", "Employee", "Playlist", "Artist"]))).toEqual(DECLARED.slice(-1));
  });

  test("both ends of a route are airports", async () => {
    const [routes, airports] = ["flights_airport", "airports"].map((name) => sharedPath(`tables/${name}.csv`));
    expect(await pairsOf({ routes, airports })).toEqual([
      "routes.destination > airports.iata",
      "routes.origin > airports.iata",
    ]);
  });
});

test("measures that are unique by chance are capped as parents, and coverage says so", async () => {
  const wide = draws(30);
  const table = Object.fromEntries(range(200, (at) => [`m${at}`, wide.whole(0, 1e7)]));
  const { findings, coverage } = await profileMany({ table }, options);
  expect([findings, coverage]).toMatchObject([[], [{ status: "capped", counts: { keys: 4, keysLeftOut: 196 } }]]);
});
