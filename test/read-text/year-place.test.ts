import { expect, test } from "vitest";
import { profile } from "../../ts/index.js";
import { cleaned } from "../clean/cleaned.js";
import { column, csv, json } from "./read-text.js";

const series = (count, dateOf) =>
  Array.from({ length: count }, (_, step) => new Date(dateOf(step)).toISOString().slice(0, 10));
const daily = (year, count, gap = 1, first = 1) => series(count, (step) => Date.UTC(year, 0, first + step * gap));
const monthly = (year, count, day, gap = 1) => series(count, (step) => Date.UTC(year, step * gap + (day ? 0 : 1), day));
const shuffled = (dates) => dates.map((_, row) => dates[(row * 7919) % dates.length]);
const written = (dates, form) => dates.map((date) => date.replace(/^\d\d(\d\d)-(\d\d)-(\d\d)/, form));
const file = (cells) => `id,x\n${cells.map((cell, row) => `${row},${cell}\n`).join("")}`;

const SHAPES = {
  "a year of days": daily(2024, 366),
  "a month of days": daily(2024, 31),
  "days of 2011": daily(2011, 200),
  "days across 2000": daily(1998, 1500),
  "twenty years of days": daily(2005, 7300),
  weeks: daily(2023, 60, 7),
  "month starts": monthly(2021, 48, 1),
  "month ends": monthly(2021, 48, 0),
  "birth dates": daily(1970, 500, 41),
};
const ORDINARY = {
  ...SHAPES,
  "the 15th over decades": monthly(2001, 288, 15),
  "about the 15th over decades": series(288, (step) => Date.UTC(2001, step, 15 + (step % 3))),
  "the 25th over decades": monthly(2001, 288, 25),
  "month ends up to 2030": monthly(2001, 360, 0),
  "year ends": series(30, (step) => Date.UTC(2001 + step, 11, 31)),
  "children's birth dates": daily(2005, 300, 19),
  "three days": daily(2024, 3, 1, 20),
  "three Christmases": series(3, (step) => Date.UTC(2021 + step, 11, 25)),
};

test.each(Object.entries(SHAPES))("%s is read with the year first, in any row order", async (_, sorted) => {
  for (const dates of [sorted, shuffled(sorted)]) {
    for (const form of ["$1-$2-$3", "$1/$2/$3", "$1.$2.$3"]) {
      const { values, source } = await column(written(dates, form));
      expect(values).toEqual(dates);
      expect((await column(written(dates, form), source.read)).values).toEqual(dates);
    }
  }
});

test.each(Object.entries(ORDINARY))("%s keeps its year last, in any row order", async (_, sorted) => {
  for (const dates of [sorted, shuffled(sorted)]) {
    for (const form of ["$3/$2/$1", "$2/$3/$1"]) {
      const cells = written(dates, form);
      expect((await column(cells)).values).toEqual((await column(cells, { yearFirst: false })).values);
    }
  }
});

test("the report is that of the ISO file", async () => {
  const dates = daily(2024, 300).filter((_, row) => row < 100 || row > 130);
  const [iso, short] = await Promise.all(
    [dates, written(dates, "$1-$2-$3")].map((cells) => profile(new TextEncoder().encode(file(cells)), { workers: 0 })),
  );
  expect([short.columns, short.findings]).toEqual([iso.columns, iso.findings]);
});

test("times of day show the year in a log of three days, whatever the blocks", async () => {
  const times = Array.from({ length: 4320 }, (_, minute) =>
    new Date(Date.UTC(2024, 2, 15, 0, minute)).toISOString().slice(0, 19),
  );
  for (const blockBytes of [undefined, 1000]) {
    expect((await csv(file(written(times, "$1/$2/$3")), {}, { blockBytes })).values[1]).toEqual(times);
  }
});

test("part of a month stays text until yearFirst settles it", async () => {
  const dates = daily(2024, 12, 1, 8);
  const cells = written(dates, "$1-$2-$3");
  const { type, notes, source } = await column(cells);
  expect([type, notes.ambiguousDates]).toEqual(["string", ["x"]]);
  expect((await column(cells, { ...source.read, yearFirst: true })).values).toEqual(dates);
  expect((await column(cells, { yearFirst: false })).values[0]).toBe("2008-01-24");
  await expect(column(cells, { types: { x: "date" } })).rejects.toMatchObject({ option: "read.yearFirst" });
});

test("dayFirst alone puts the year last, and a few codes stay text", async () => {
  expect((await column(written(daily(2024, 31), "$1-$2-$3"), { dayFirst: true })).values[30]).toBe("2031-01-24");
  expect((await column(["40-11-18", "60-02-13"])).type).toBe("string");
});

test("columns that differ each keep their order when the record is passed back", async () => {
  const dates = daily(2024, 90);
  const text = `a,b\n${written(dates, "$1-$2-$3,$3/$2/$1").join("\n")}`;
  const { values, source } = await csv(text);
  expect([values, (await csv(text, source.read)).values]).toEqual([
    [dates, dates],
    [dates, dates],
  ]);
});

test("JSON and a declared cast place the year alike", async () => {
  const dates = daily(2024, 90);
  const cells = written(dates, "$1-$2-$3");
  expect((await json(JSON.stringify(cells.map((x) => ({ x }))))).values[0]).toEqual(dates);
  const cast = async (some, read) =>
    (await cleaned(new TextEncoder().encode(file(some)), { read: { types: { x: "date" }, ...read } })).columns.x;
  expect(await cast(cells)).toEqual(dates);
  expect(await cast(["24-01-31"], { yearFirst: true })).toEqual(["2024-01-31"]);
  await expect(cast(cells.slice(7, 19))).rejects.toThrow("read.yearFirst");
});

test("the finding on dates left in doubt names yearFirst", async () => {
  const { findings } = await profile(new TextEncoder().encode(file(written(daily(2024, 12, 1, 8), "$1-$2-$3"))));
  expect(findings.find(({ kind }) => kind === "mixed-formats").claim).toContain("read.yearFirst");
});
