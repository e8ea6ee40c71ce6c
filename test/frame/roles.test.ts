import { expect, test } from "vitest";
import { profile } from "../../ts/index.js";
import { normals, wholeNormals } from "../detect/values/find.js";
import { csv, range, seededRandom } from "../support/tables.js";

const describeTable = (source, options = {}) => profile(source, { detectors: [], workers: 0, ...options });
const rolesOf = async (source) => (await describeTable(source)).columns.map(({ role }) => role);

const random = seededRandom(1);
const pick = (choices) => choices[Math.floor(random() * choices.length)];
const WORDS = "the a late parcel came back with its box torn and no note from anyone".split(" ");

const COLUMNS = [
  ["rows counted from 1", range(600, (row) => row + 1), "row-number"],
  ["serial numbers with gaps", range(600, (row) => 5000 + row + (row >> 3)), "identifier"],
  ["shuffled serial numbers", range(600, (row) => 100 + ((row * 271) % 600)), "identifier"],
  ["unique codes", range(600, (row) => `K-${(row * 271) % 600}`), "identifier"],
  ["amounts that are unique by chance", wholeNormals(600, 5e6, 1e6), "measure"],
  ["a running total", range(600, (row) => row * 50 + Math.floor(random() * 40)), "measure"],
  ["floats", normals(600, 0, 1), "measure"],
  ["ages", wholeNormals(600, 40, 10), "measure"],
  ["ratings", range(600, () => pick([1, 2, 3, 4, 5])), "dimension"],
  ["numbered shops", range(600, (row) => 1 + ((row * 7) % 50)), "dimension"],
  ["labels", range(600, () => pick(["north", "south", "east"])), "dimension"],
  ["zeros and ones", range(600, () => pick([0, 1])), "flag"],
  ["Yes and No", range(600, () => pick(["Yes", "No"])), "flag"],
  ["sentences", range(600, () => range(16, () => pick(WORDS)).join(" ")), "text"],
];

test.each(COLUMNS)("the role of %s is told from the content", async (_, values, role) => {
  expect(await rolesOf({ id: values })).toEqual([role]);
});

test("a change of unit changes no role", async () => {
  for (const [name, values, role] of COLUMNS.filter(([, values]) => typeof values[0] === "number")) {
    expect(await rolesOf({ x: values.map((value) => value * 1000) }), name).toEqual([role]);
  }
});

test("a table of three rows gets sensible roles", async () => {
  const source = csv("a,b,c,d,e", "1,10,red,1,A7", "2,20,blue,0,B2", "3,30,green,1,C9");
  expect(await rolesOf(source)).toEqual(["row-number", "measure", "dimension", "flag", "identifier"]);
});

test("a role is judged without the column's placeholders", async () => {
  expect(await rolesOf({ x: range(600, (row) => (row % 20 ? pick([1, 2, 3, 4, 5]) : -999)) })).toEqual(["dimension"]);
});

test("a hint overrides a role, and one that cannot be used is reported", async () => {
  const source = { code: wholeNormals(100, 500, 90), city: range(100, () => pick(["Oslo", "Rome"])) };
  const { columns, overview } = await describeTable(source, {
    hints: { roles: { code: "dimension", city: "measure" } },
  });
  expect(columns.map(({ role }) => role)).toEqual(["dimension", "dimension"]);
  expect(overview.unusedHints).toEqual([
    { hint: "hints.roles.city", reason: "city holds text, and a measure needs numbers." },
  ]);
});

test("an excluded column keeps its card and gets no findings", async () => {
  const source = { a: range(9, () => 5), b: range(9, () => 6) };
  const { columns, findings } = await describeTable(source, { detectors: ["constant"], hints: { exclude: ["a"] } });
  expect([columns.length, findings.map((finding) => finding.columns)]).toEqual([2, [["b"]]]);
});

test("numbers that fix a label, or whose rows stand together, point to things; random amounts do not", async () => {
  const draw = seededRandom(5);
  const [customer, amount] = range(2, () => range(1000, () => 1 + Math.floor(draw() * 1500)));
  const cities = range(1501, () => ["Bergen", "Cádiz", "Delft"][Math.floor(draw() * 3)]);
  const band = amount.map((value) => (value < 500 ? "low" : value < 1000 ? "mid" : "high"));
  const visit = range(1000, (row) => 1 + ((Math.floor(row / 1.8) * 37) % 601));
  const roles = await rolesOf({ customer, amount, visit, band, city: customer.map((id) => cities[id]) });
  expect(roles.slice(0, 3)).toEqual(["dimension", "measure", "dimension"]);
});

test("a measure with peaks, such as years of schooling, is no label", async () => {
  const counts = [5, 3, 6, 9, 12, 15, 40, 30, 150, 90, 130, 150, 1100, 200, 330, 110, 450, 90, 260];
  const years = counts.flatMap((count, year) => range(count, () => year));
  expect(await rolesOf({ years: range(years.length, (row) => years[(row * 7919) % years.length]) })).toEqual([
    "measure",
  ]);
});

test("a sorted sample of ids is an identifier, and a running total is not", async () => {
  const draw = seededRandom(6);
  const id = range(3000).filter(() => draw() < 0.25);
  const total = id.reduce((sums) => [...sums, (sums.at(-1) ?? 0) + 1 + Math.floor(draw() * 4)], []);
  expect(await rolesOf({ id, total })).toEqual(["identifier", "measure"]);
});

test("amounts are a measure though the first row is in another unit", async () => {
  const weight = wholeNormals(400, 70, 12).map((amount, row) => `${amount} ${row % 100 === 0 ? "lb" : "kg"}`);
  expect(await rolesOf({ weight })).toEqual(["measure"]);
});
