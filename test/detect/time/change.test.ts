import { expect, test } from "vitest";
import { findingRows, profile } from "../../../ts/index.js";
import { describeWithSharedData, sharedPath } from "../../support/shared-data.js";
import { range, seededRandom } from "../../support/tables.js";
import {
  calendarPartsIn,
  claimsIn,
  DAY,
  dayAt,
  fileOf,
  findingsIn,
  HOUR,
  monthAt,
  normalNoise,
  profileTime,
  TIME_KINDS,
  timeAt,
} from "./series.js";

const [noise, random] = [normalNoise(3), seededRandom(3)];
const daily = (shape) => range(400, (day) => ({ at: dayAt(day), y: 100 + shape(day) + noise() }));
const meanOf = (rows) => rows.reduce((sum, { y }) => sum + y, 0) / rows.length;

test.each([
  [
    "trend",
    (day) => day / 50,
    /^y rises over time, from a mean of 100\S* in the first 42 days to 10[78]\S* in the last 42\.$/,
  ],
  ["cycle", (day) => (day % 7 === 5 ? 4 : 0), /^y follows a weekly cycle, from a mean of .* to 104\S* on Saturday\.$/],
  ["cycle", (day) => (day % 10 < 5 ? 4 : 0), /^y repeats every 10 days/],
  ["shift", (day) => (day < 200 ? 0 : 8), /^y shifts on 2024-07-19, from a mean of .* to 108\S*\.$/],
  [
    "shift",
    (day) => Math.abs(day - 200) / 10,
    /^y bottoms out around 2024-07-\d\d: its slope goes from -0\.\d+ to \+0\.\d+ per day\.$/,
  ],
  ["shift", (day) => (day < 200 ? 0 : 4 * noise()), /^The standard deviation of y goes from .* before 2024-07/],
  ["spike", (day) => (day >= 90 && day < 93 ? -15 : 0), /^y drops to 8[45]\S* for 3 days from 2024-03-31, against/],
])("a planted %s is said once", async (kind, shape, claim) => {
  expect(await findingsIn(daily(shape))).toMatchObject([
    { kind, columns: ["at", "y"], claim: expect.stringMatching(claim) },
  ]);
});

test("a shift's means and rows are those of the table", async () => {
  const rows = daily((day) => (day < 150 ? 0 : 9));
  const [shift] = await findingsIn(rows);
  expect(shift.evidence.before).toBeCloseTo(meanOf(rows.slice(0, 150)));
  expect(shift.evidence.after).toBeCloseTo(meanOf(rows.slice(150)));
  expect((await findingRows(fileOf(rows), shift)).count).toBe(250);
});

test("a change in the mix of labels is a shift", async () => {
  const rows = range(4000, (row) => ({
    at: dayAt(Math.floor(row / 20)),
    way: random() < (row < 2400 ? 0.2 : 0.6) ? "web" : "shop",
  }));
  expect(await claimsIn(rows)).toEqual([
    expect.stringMatching(/^The share of "web" in way shifts on 2024-04-30, from (19|2\d)% to (5[7-9]|6\d)%/),
  ]);
});

test("a fall and recovery is told by its peak, its trough and its end", async () => {
  const level = (month) => 1000 + 4 * month - 16 * (Math.min(48, Math.max(24, month)) - 24);
  expect(await claimsIn(range(120, (month) => ({ at: monthAt(month), y: level(month) + noise() })))).toEqual([
    expect.stringMatching(/^y falls from 1,09\d in 2022-01 to 80\d in 2024-01, then recovers to 1,09\d in 2029-12\.$/),
  ]);
});

test("growth from one seasonal year to the next is a trend", async () => {
  const seasons = [0, 5, 30, 70, 120, 130, 125, 120, 110, 80, 40, 10];
  const rows = range(24, (month) => ({
    at: monthAt(month),
    y: seasons[month % 12] + (month < 12 ? 100 : 190) + 20 * noise(),
  }));
  const trend = (await findingsIn(rows)).find(({ kind }) => kind === "trend");
  expect(trend.evidence.early.mean).toBeCloseTo(meanOf(rows.slice(0, 12)));
  expect(trend.evidence.late.mean).toBeCloseTo(meanOf(rows.slice(12)));
});

test("one entity that shifts alone is named, with its own means and rows", async () => {
  const rows = range(1200, (row) => {
    const [day, shop] = [Math.floor(row / 12), row % 12];
    return { at: dayAt(day), shop: `s${shop}`, y: 50 + 10 * shop + noise() - (shop === 4 && day >= 60 ? 8 : 0) };
  });
  const shifts = (await findingsIn(rows)).filter(({ kind }) => kind === "shift");
  expect(shifts).toMatchObject([{ claim: expect.stringMatching(/^For shop "s4" alone, y shifts on 2024-03-01/) }]);
  expect(shifts[0].evidence.after).toBeCloseTo(meanOf(rows.filter(({ shop }) => shop === "s4").slice(60)));
  expect((await findingRows(fileOf(rows), shifts[0])).count).toBe(40);
});

test("dates that drop every year make one finding", async () => {
  const drops = { "05-01": 30, "08-15": 15 };
  const rows = range(1600, (day) => ({
    at: dayAt(day),
    y: 100 + (day % 7) * 3 + noise() - (drops[dayAt(day).slice(5)] ?? 0),
  }));
  expect((await findingsIn(rows)).filter(({ kind }) => kind === "spike")).toMatchObject([
    { claim: expect.stringMatching(/^y drops every 1 May, to a mean of .*, and less so on 15 August\.$/) },
  ]);
});

test("one far value is an outlier with its date, and not a spike too", async () => {
  const { findings } = await profile(fileOf(daily((day) => (day === 90 ? 500 : 0))), {
    detectors: ["outlier", "spike"],
  });
  expect(findings.map(({ kind }) => kind)).toEqual(["outlier"]);
  expect(findings[0].claim).toMatch(/^y has 1 value \([\d.]+ on 2024-03-31\) far from the other 399/);
});

test("a value far from its own entity's others has its month, which redaction hides", async () => {
  const rows = range(300, (row) => ({
    at: monthAt(Math.floor(row / 3)),
    who: "abc"[row % 3],
    y: row === 42 ? 300 : [40, 300, 2000][row % 3] + noise(),
  }));
  const [{ claim }] = await findingsIn(rows, { detectors: ["outlier"] });
  expect(claim).toContain('Where who is "a", y has 1 value (300 in 2021-03) far');
  const redacted = await findingsIn(rows, { detectors: ["outlier"], redact: true });
  expect(redacted).toMatchObject([{ evidence: { times: ["[redacted]"] } }]);
});

test("dates in no order, such as birthdays, do not date an outlier", async () => {
  const rows = range(200, (row) => ({ born: dayAt(-Math.floor(9000 * random())), y: row === 9 ? 500 : noise() }));
  const [{ claim }] = await findingsIn(rows, { detectors: ["outlier"] });
  expect(claim).toContain("y has 1 value (500) far");
});

test("a faint ripple on a steep trend is no cycle", async () => {
  const rows = range(400, (day) => ({ at: dayAt(day), y: 100 * day + (day % 7) + noise() }));
  expect((await findingsIn(rows)).map(({ kind }) => kind)).toEqual(["trend"]);
});

test("years with decimals are months", async () => {
  const rows = range(60, (month) => ({ at: (1990 + month / 12).toFixed(3), y: noise() }));
  expect((await profileTime(rows)).overview.headline).toContain("from 1990-01 to 1994-12");
});

test("a long panel passes the look at its middle times, and random labels do not", async () => {
  const entityOf = async (shopAt) => {
    const rows = range(30_000, (row) => ({ at: dayAt(Math.floor(row / 10)), shop: `s${shopAt(row)}` }));
    return (await profileTime(rows)).overview.entity ?? [];
  };
  expect(await entityOf((row) => row % 10)).toEqual(["shop"]);
  expect(await entityOf(() => Math.floor(300 * random()))).toEqual([]);
});

test("many measures that move alike make one finding", async () => {
  const rows = range(200, (day) => ({
    at: dayAt(day),
    ...Object.fromEntries(range(30, (column) => [`y${column}`, noise() + (day < 80 ? 0 : 6)])),
  }));
  expect(await findingsIn(rows)).toMatchObject([{ kind: "shift", evidence: { alikeCount: 29 } }]);
});

test("wandering, skewed and sparse columns and random labels do not change", async () => {
  for (const count of [40, 300, 3000]) {
    let walks = [0, 0, 0];
    const rows = range(count, (day) => {
      walks = walks.map((walk) => 0.9 * walk + noise());
      const label = `k${Math.floor(8 * random() * random())}`;
      return {
        at: dayAt(day),
        ...(count > 40 && walks),
        skewed: Math.exp(noise()),
        sparse: random() < 0.1 ? 5 + random() : 0,
        label,
      };
    });
    expect((await findingsIn(rows)).filter(({ columns }) => columns.length > 1)).toEqual([]);
  }
});

test("a large table is screened on its sample, then counted on every row", async () => {
  const count = 120_000;
  const times = range(count, (row) => Math.floor((row * 100 * DAY) / count + (random() * HOUR) / 60));
  const flat = range(36, (column) => [`n${column}`, Float64Array.from(times, random)]);
  const y = Float64Array.from(times, (time) => random() + (time < 60 * DAY ? 0 : 1));
  const table = { at: times.map((time) => new Date(timeAt(time))), y, ...Object.fromEntries(flat) };
  const { findings, coverage } = await profile(table, { detectors: TIME_KINDS });
  expect(findings).toMatchObject([{ kind: "shift", evidence: { rows: count, at: "2024-03-01T00:00:00Z" } }]);
  expect(coverage.find(({ pass }) => pass === "shift")).toMatchObject({
    status: "sampled",
    counts: { seriesTried: 38 },
  });
});

test("a century of hours, screened on its sample, still shows its daily cycle", async () => {
  const hours = range(900_000);
  const table = {
    at: hours.map((hour) => new Date(hour * HOUR)),
    y: Float64Array.from(hours, (hour) => random() + Number(hour % 24 >= 12)),
    ...Object.fromEntries(range(4, (column) => [`n${column}`, Float64Array.from(hours, random)])),
  };
  expect((await profile(table, { detectors: ["cycle"] })).findings).toMatchObject([{ evidence: { cycle: "daily" } }]);
});

test("redaction leaves no date, level or label in a finding", async () => {
  const days = range(300).filter((day) => day !== 40);
  const rows = days.flatMap((day) =>
    ["secret", "hidden"].map((who) => ({ at: dayAt(day), who, y: 7777 + (day < 99 ? 0 : 9) + noise() })),
  );
  const { findings } = await profileTime(rows, { redact: true });
  expect(findings.map(({ kind }) => kind).sort()).toEqual(["gap", "panel", "shift"]);
  expect(JSON.stringify(findings)).not.toMatch(/secret|hidden|2024-|7,?7[78]\d\b/);
});

test("redaction covers a ramp, a yearly date and an entity that shifts alone", async () => {
  const rows = range(1500).flatMap((day) =>
    ["secret", "hidden", "private"].map((who) => ({
      at: dayAt(day),
      who,
      ramp: 7700 + Math.min(900, Math.max(600, day)) / 10 + noise(),
      dated: 7777 + (day % 7) + noise() - (dayAt(day).endsWith("05-01") ? 20 : 0),
      lone: 7777 + noise() + (who === "secret" && day > 700 ? 9 : 0),
    })),
  );
  const { findings } = await profileTime(rows, { redact: true });
  expect(findings.filter(({ evidence }) => evidence.ramp ?? evidence.yearly ?? evidence.entity)).toHaveLength(3);
  expect(findings.map(({ claim }) => claim)).toContainEqual(expect.stringMatching(/^For who \[redacted\] alone, lone/));
  expect(JSON.stringify(findings)).not.toMatch(/secret|202\d-|May|\b7,?7\d\d\b/);
});

test.each([
  ["one row", [{ at: dayAt(0), y: 1 }]],
  ["one time", range(20, (y) => ({ at: dayAt(0), y }))],
  ["infinities", range(50, (day) => ({ at: dayAt(day), y: day % 2 ? "Inf" : "-Inf" }))],
  [
    "three times, millennia apart",
    range(30, (y) => ({ at: ["0001-01-01", "2024-01-01", "9000-01-01"][y % 3], y: random() })),
  ],
])("a table with %s has nothing to say about time", async (_, rows) => {
  expect(await claimsIn(rows)).toEqual([]);
});

describeWithSharedData("real tables", () => {
  const profiled = (name, options = { detectors: TIME_KINDS }) => profile(sharedPath(`tables/${name}`), options);
  const ofKind = ({ findings }, wanted) => findings.filter(({ kind }) => kind === wanted);

  test("the bike table's first ten findings have its absent hours and its daily cycle", async () => {
    const report = await profiled("bike_hour.csv", {});
    const first = { findings: report.findings.slice(0, 10) };
    expect(ofKind(first, "gap")).toMatchObject([{ evidence: { absent: 165, gaps: 75 } }]);
    expect(ofKind(first, "cycle")[0]).toMatchObject({
      columns: expect.arrayContaining(["cnt"]),
      evidence: { cycle: "daily" },
    });
    expect(calendarPartsIn(report)).toEqual(["season", "yr", "mnth", "hr", "weekday"]);
  });

  test("three airports lack 27, 24 and 24 hours", async () => {
    const [gap] = ofKind(await profiled("nyc_weather.csv"), "gap");
    expect(gap.evidence.entities.worst.map(({ absent }) => absent)).toEqual([27, 24, 24]);
  });

  test("month starts at uneven hours make a complete monthly panel", async () => {
    const report = await profiled("unemployment_across_industries.json");
    expect(ofKind(report, "panel")).toMatchObject([{ evidence: { entities: 14, periods: 122, complete: 14 } }]);
    expect([...ofKind(report, "gap"), ...ofKind(report, "cadence-change")]).toEqual([]);
  });

  test.each(["us_births_2000_2014.csv", "us_employment.csv", "co2_mm_mlo.csv"])(
    "%s has an axis and no gap",
    async (name) => {
      const report = await profiled(name);
      expect(report.overview.time).toBeDefined();
      expect(ofKind(report, "gap")).toEqual([]);
    },
  );
});

test("one wild value hides no cycle, and does not bend its levels", async () => {
  const findings = await findingsIn(daily((day) => (day % 7 === 5 ? 9 : 0) + (day === 99 ? 90_000 : 0)));
  const { evidence } = findings.find(({ kind }) => kind === "cycle");
  expect(evidence).toMatchObject({ cycle: "weekly", adjusted: true, high: { name: "Saturday" } });
  expect([evidence.low.mean, evidence.high.mean].map(Math.round)).toEqual([100, 109]);
});

test.each([
  ["five years", (step) => 1801 + 5 * step, "in 1901"],
  ["ten days", (step) => dayAt(10 * step), "on 2024-07-19"],
  ["two weeks", (step) => dayAt(14 * step), "in the week of 2024-10-07"],
  ["two other weeks", (step) => dayAt(7 + 14 * step), "in the week of 2024-10-14"],
])("a shift among steps of %s is dated by a time that the table has", async (_, timeOf, when) => {
  const rows = range(40, (step) => ({ at: timeOf(step), y: noise() + (step < 20 ? 0 : 30) }));
  expect(await claimsIn(rows)).toEqual([expect.stringContaining(`y shifts ${when},`)]);
});

test("a value at a month's end lies on its day", async () => {
  const endOf = (month) => new Date(Date.UTC(2020, month + 1, 0)).toISOString().slice(0, 10);
  const rows = range(60, (month) => ({ at: endOf(month), y: month === 7 ? 500 : noise() }));
  expect(await claimsIn(rows, { detectors: ["outlier"] })).toEqual([expect.stringContaining("(500 on 2020-08-31)")]);
});
