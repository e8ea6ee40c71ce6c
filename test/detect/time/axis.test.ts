import { expect, test } from "vitest";
import { range, seededRandom } from "../../support/tables.js";
import { calendarPartsIn, DAY, dayAt, HOUR, monthAt, profileTime, timeAt } from "./series.js";

const random = seededRandom(1);
const reversed = (row) => Object.fromEntries(Object.entries(row).reverse());
const dateOf = (day) => new Date(dayAt(day));
const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
const hourOf = (hour) => ({ a: dayAt(Math.floor(hour / 24)), b: hour % 24 });

test.each([
  [
    "a year, a month and a day",
    "one day",
    800,
    (day) => ({ a: dateOf(day).getUTCFullYear(), b: dateOf(day).getUTCMonth() + 1, c: dateOf(day).getUTCDate() }),
  ],
  [
    "a year and a month's name",
    "one month",
    60,
    (month) => ({ a: 2001 + Math.floor(month / 12), b: MONTHS[month % 12] }),
  ],
  ["a year and a quarter", "one quarter", 40, (quarter) => ({ a: 2001 + (quarter >> 2), b: (quarter % 4) + 1 })],
  ["a year alone", "one year", 40, (year) => ({ a: 1980 + year })],
  ["a date and an hour", "one hour", 240, hourOf],
  [
    "a date and a time of day",
    "one 30-minute period",
    480,
    (half) => ({ a: dayAt(Math.floor(half / 48)), b: timeAt((half * HOUR) / 2).slice(11, 16) }),
  ],
  ["year-month text", "one month", 30, (month) => ({ a: monthAt(month).slice(0, 7) })],
  ["quarter text", "one quarter", 20, (quarter) => ({ a: `${2001 + (quarter >> 2)}Q${(quarter % 4) + 1}` })],
  ["dates written as numbers", "one day", 90, (day) => ({ a: dayAt(day).replaceAll("-", "") })],
  ["Unix time", "one hour", 90, (hour) => ({ a: 1_704_067_200 + 3600 * hour })],
])("%s make the axis, in any order of columns", async (_, grain, length, timeOf) => {
  const rows = range(length, (row) => ({ ...timeOf(row), rating: 1 + Math.floor(random() * 12), size: random() }));
  for (const table of [rows, rows.map(reversed)]) {
    const { overview, findings } = await profileTime(table);
    expect(overview.time).toEqual(Object.keys(timeOf(0)));
    expect(overview.headline).toContain(grain);
    expect(findings).toEqual([]);
  }
});

test("names make no axis", async () => {
  const { overview } = await profileTime(
    range(50, (row) => ({ year: row * 3, month: (row % 12) + 1, date: random() })),
  );
  expect(overview.time).toBeUndefined();
});

test("the date that makes a panel is chosen over a date of birth", async () => {
  const born = range(20, () => dayAt(-Math.floor(8000 + random() * 8000)));
  const { overview } = await profileTime(
    range(200, (row) => ({ born: born[row % 20], who: `p${row % 20}`, season: 2010 + Math.floor(row / 20) })),
  );
  expect([overview.time, overview.entity]).toEqual([["season"], ["who"]]);
});

test("calendar parts are found in any coding, and measures and holidays are not", async () => {
  const rows = range(900, (day) => ({
    at: dayAt(day),
    year: dateOf(day).getUTCFullYear() - 2024,
    quarter: `Q${Math.floor(dateOf(day).getUTCMonth() / 3) + 1}`,
    month: MONTHS[dateOf(day).getUTCMonth()],
    weekday: "lun mar mer jeu ven sam dim".split(" ")[day % 7],
    weekend: day % 7 > 4,
    sales: day % 7 > 4 ? 50 : 100,
    holiday: random() < 0.03,
    era: day < 400 ? "old" : "new",
  }));
  expect(calendarPartsIn(await profileTime(rows))).toEqual(["year", "quarter", "month", "weekday", "weekend"]);
});

test("local calendar parts are found beside a UTC stamp, with or without their hour", async () => {
  const local = (hour) => new Date(timeAt((hour + (hour > 2000 ? 10 : 9)) * HOUR));
  const rows = range(4000, (hour) => ({
    at: timeAt(hour * HOUR),
    day: local(hour).getUTCDate(),
    weekday: local(hour).getUTCDay(),
  }));
  expect(calendarPartsIn(await profileTime(rows))).toEqual(["day", "weekday"]);
  const withHour = rows.map((row, hour) => ({ ...row, hour: local(hour).getUTCHours() }));
  expect(calendarPartsIn(await profileTime(withHour))).toEqual(["day", "weekday", "hour"]);
});

test("two columns together can name the entity", async () => {
  const { overview } = await profileTime(
    range(600, (row) => ({
      at: dayAt(Math.floor(row / 12)),
      shop: `s${row % 3}`,
      item: `i${row % 4}`,
      kind: `k${Math.floor(random() * 20)}`,
    })),
  );
  expect(overview.entity).toEqual(["shop", "item"]);
});

test("hints name the axis and the entity, even where the times are plain numbers", async () => {
  const rows = range(120, (row) => ({
    wave: 1 + (row >> 2),
    who: row % 4,
    seen: timeAt(Math.floor(random() * 90 * DAY)),
  }));
  const { overview, findings } = await profileTime(rows, { hints: { time: "wave", entity: "who" } });
  expect([overview.time, overview.entity, overview.unusedHints]).toEqual([["wave"], ["who"], undefined]);
  expect(findings.map(({ kind }) => kind)).toEqual(["panel"]);
});

test.each([
  [{ time: "name" }, "hints.time", /does not read as a date/],
  [{ time: "at", exclude: ["at"] }, "hints.time", /excluded/],
  [{ entity: "name", exclude: ["at"] }, "hints.entity", /no time axis/],
  [{ entity: "at" }, "hints.entity", /part of the time axis/],
])("the hints %j are reported as unused", async (hints, hint, reason) => {
  const { overview } = await profileTime(
    range(20, (day) => ({ at: dayAt(day), name: `n${day % 3}` })),
    { hints },
  );
  expect(overview.unusedHints).toEqual([{ hint, reason: expect.stringMatching(reason) }]);
});
