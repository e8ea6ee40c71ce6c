import { describe, expect, it } from "vitest";
import { defineDetector, profile, toHtml } from "../../ts/index.js";
import { describeWithSharedData, sharedPath } from "../support/shared-data.js";
import { range } from "../support/tables.js";
import { inEveryTab, violations } from "./accessibility.js";
import { pick, useSite } from "./site.js";
import { csvFile, ordersCsv } from "./tables.js";

const site = useSite();
const { openHtml } = site;
const orders = csvFile(ordersCsv());

const cardNames = (page) => page.locator(".card-title bdi").allTextContents();

/** A report with one finding for each of these charts. */
function reportWithCharts(source, charts) {
  const draft = { severity: "note", score: 50, basis: "exact", evidence: { rows: 1, exceptions: 0, exampleRows: [0] } };
  const run = ({ frame }) => ({
    findings: charts.map((chart, place) => ({
      ...draft,
      columns: frame.columns,
      subject: `${place}`,
      chart: () => chart,
    })),
  });
  const detector = defineDetector({
    id: "drawn",
    summary: "",
    budget: "quick",
    run,
    claim: ({ columns }) => columns[0],
  });
  return profile(source, { detectors: [detector] });
}

function everyChart(text, numbers) {
  const axis = { label: text, scale: "number" };
  const [labels, mark] = [numbers.map(() => text), { value: numbers[0] ?? 0, label: text }];
  const edges = [...numbers, numbers.at(-1) ?? 0];
  return [
    { type: "scatter", x: axis, y: axis, xs: numbers, ys: numbers, groupLabels: [text] },
    { type: "histogram", x: axis, edges, counts: numbers.map(() => 1), below: 1, above: 0, marks: [mark] },
    { type: "bars", y: axis, labels, values: numbers, baseline: mark },
    { type: "timeline", x: { ...axis, scale: "date" }, y: axis, xs: numbers, ys: numbers, marks: [mark] },
    {
      type: "grid",
      rowTitle: text,
      columnTitle: text,
      rowLabels: [text],
      columnLabels: labels,
      counts: [numbers.map(() => 1)],
    },
  ];
}

describe("an HTML report", () => {
  it("shows the headline and the findings, and asks for nothing", async () => {
    const report = await profile(orders.buffer);
    const page = await openHtml(report);
    expect(await page.locator("h2").textContent()).toBe(report.overview.headline);
    expect(await page.locator(".claim").allTextContents()).toEqual(
      report.findings.slice(0, 10).map(({ claim }) => claim),
    );
    await inEveryTab(page, () => {});
    expect(page.requested).toHaveLength(1);
  });

  it("gives the findings as text where scripts do not run", async () => {
    const report = await profile(orders.buffer);
    const page = await openHtml(report, { javaScriptEnabled: false });
    expect(await page.locator("li").allTextContents()).toEqual(report.findings.map(({ claim }) => claim));
  });

  it("keeps names and cells as text, in charts and in its data too", async () => {
    const markup = '<!--</script></title><img src=x onerror="window.ran=1">';
    const table = Object.fromEntries([markup, "__proto__"].map((name) => [name, [markup, markup, null]]));
    const page = await openHtml(await reportWithCharts(table, everyChart(markup, [1, 2])));
    expect(await page.locator(".finding .picture").count()).toBe(5);
    await page.locator(".card").first().click();
    expect(await cardNames(page)).toEqual([markup, "__proto__"]);
    await inEveryTab(page, async () => expect(await page.locator("img").count()).toBe(0));
    expect(await page.evaluate("window.ran")).toBeUndefined();
  });

  it.each([[[]], [[5]], [[0, 0]], [[-1e308, 1e308]]])("draws every chart of the values %j", async (numbers) => {
    const page = await openHtml(await reportWithCharts({ a: [1] }, everyChart("a", numbers)));
    const drawings = await page
      .locator(".finding .picture")
      .evaluateAll((all) => all.map(({ innerHTML }) => innerHTML));
    expect(drawings).toHaveLength(5);
    expect(drawings.join()).not.toMatch(/NaN|Infinity|undefined/);
  });

  it("shows a redacted report, and one of a table with no rows", async () => {
    for (const report of [await profile(orders.buffer, { redact: true }), await profile(Buffer.from("a,b\n"))]) {
      const page = await openHtml(report);
      await page.locator(".card").first().click();
      await inEveryTab(page, async () =>
        expect(await page.locator(".frame").innerText()).not.toMatch(/NaN|undefined|-999/),
      );
    }
  });

  it("prints every tab and every finding", async () => {
    const charts = range(3, () => everyChart("a", [1, 2])).flat();
    const page = await openHtml(await reportWithCharts({ a: [1, null] }, charts));
    await page.getByRole("tab", { name: "Coverage" }).click();
    await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
    expect(await page.getByRole("tabpanel").count()).toBe(await page.getByRole("tab").count());
    expect(await page.locator(".finding .picture:not(:empty)").count()).toBe(15);
  });

  it("prints every column of a wide table's rows, a few across", async () => {
    const names = range(35, (place) => `c${place}`);
    const page = await openHtml(await profile(Object.fromEntries(names.map((name) => [name, [1]]))));
    await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
    const sheets = page.getByRole("region", { name: "The first rows" });
    expect(await sheets.count()).toBe(4);
    expect(await sheets.locator("thead th + th").allTextContents()).toEqual(names);
  });
});

describe("a picture", () => {
  const axis = { label: "a", scale: "number" };
  const pictureOf = async (chart) => (await openHtml(await reportWithCharts({ a: [1] }, [chart]))).locator(".picture");

  it("gives a rare far value a bar that can be seen", async () => {
    const marks = [{ value: -999, label: "-999" }];
    const picture = await pictureOf({
      type: "histogram",
      x: axis,
      edges: [0, 1],
      counts: [1e6],
      below: 1,
      above: 0,
      marks,
    });
    expect((await picture.locator(".bar.marked").boundingBox()).height).toBeGreaterThanOrEqual(4);
  });

  it("tells close ticks apart", async () => {
    const x = { label: "", scale: "number" };
    const picture = await pictureOf({ type: "scatter", x, y: x, xs: [1.7e9, 1.7e9 + 100], ys: [1, 1.000001] });
    const ticks = (await picture.locator("text").allTextContents()).filter(Boolean);
    expect(ticks.length).toBeGreaterThan(3);
    expect(ticks).toEqual([...new Set(ticks)]);
  });

  it("names the hours of a span within one day", async () => {
    const [hour, x] = [3600e6, { label: "", scale: "datetime" }];
    const spans = [{ from: 2 * hour, to: 5 * hour }];
    const picture = await pictureOf({ type: "timeline", x, y: axis, xs: [0, 9 * hour], ys: [1, 2], spans });
    expect(await picture.locator(".span title").textContent()).toBe("1970-01-01 02:00 to 1970-01-01 05:00");
  });

  it("spreads nearly equal values over its height", async () => {
    const values = range(12, (month) => 360 + month);
    const picture = await pictureOf({ type: "bars", y: axis, labels: values.map(String), values });
    const [first, last] = await Promise.all([0, 11].map((at) => picture.locator(".bar").nth(at).boundingBox()));
    expect(first.y - last.y).toBeGreaterThan(80);
  });

  it("shows a sample's cross table as shares, which no exact count contradicts", async () => {
    const labels = { rowTitle: "a", columnTitle: "b", rowLabels: ["x"], columnLabels: ["p", "q"] };
    const picture = await pictureOf({ type: "grid", ...labels, counts: [[300, 100]] });
    expect(await picture.locator(".count-grid > span").allTextContents()).toEqual(["75%", "25%"]);
  });
});

describeWithSharedData("the HTML report of bike_hour.csv", () => {
  it("is under 300 KB, with no wasm", async () => {
    const html = await toHtml(await profile(sharedPath("tables/bike_hour.csv")));
    expect(Buffer.byteLength(html)).toBeLessThan(300_000);
    expect(html).not.toContain("WebAssembly");
  });
});

describe("the columns", () => {
  it("can be searched, filtered and sorted", async () => {
    const page = await openHtml(await profile(orders.buffer));
    await page.getByLabel("Sort").selectOption({ label: "By name" });
    await page.getByLabel("Search the columns").fill("C");
    expect(await cardNames(page)).toEqual(["city", "coastal", "placed"]);
    await page.getByLabel("Search the columns").fill("");
    await page.getByLabel("Show").selectOption({ label: "With missing values" });
    expect(await cardNames(page)).toEqual(["rating"]);
  });

  it("filter the findings, by keyboard too", async () => {
    const report = await profile(orders.buffer);
    const page = await openHtml(report);
    await page.locator(".card", { hasText: "weight" }).press("Enter");
    const named = report.findings.filter(({ columns }) => columns.includes("weight"));
    expect(await page.locator(".claim").allTextContents()).toEqual(named.map(({ claim }) => claim));
    await page.getByRole("tab").first().press("ArrowLeft");
    expect(await page.getByRole("tab", { selected: true }).textContent()).toBe("Coverage");
  });

  it("show their extremes in full, and no near-perfect association as 1", async () => {
    const a = range(200, (row) => 1234567.125 + row / 1024);
    const page = await openHtml(await profile({ a, b: a.map((_, row) => (row ^ 7) + 0.5) }));
    await page.locator(".card").first().click();
    expect(await page.locator(".detail").textContent()).toMatch(
      /Minimum1,234,567\.125.*Median1,234,567\.222.*Moves withb0\.99$/,
    );
    expect(new Set(await page.locator(".card .range").first().locator("span").allTextContents()).size).toBe(2);
  });

  it("stay few in the page when there are 2,000, and any can be found", async () => {
    const column = (place) => [`c${place}`, [place, null, place % 7, place % 11, 1]];
    const wide = Object.fromEntries(Array.from({ length: 2000 }, (_, place) => column(place)));
    const page = await openHtml(await profile(wide, { budget: "quick" }));
    await page.getByLabel("Search the columns").fill("c1999");
    expect(await cardNames(page)).toEqual(["c1999"]);
    await inEveryTab(page, async () => expect(await page.locator("*").count()).toBeLessThan(3000));
  });
});

describe.each([
  ["light", 1280],
  ["dark", 360],
])("the %s theme at %d pixels", (colorScheme, width) => {
  it("has no serious accessibility violation, and never scrolls sideways", async () => {
    const page = await site.open("/", { colorScheme, viewport: { width, height: 900 } });
    async function expectSound(place) {
      expect(await violations(page), place).toEqual([]);
      expect(await page.locator(".frame").evaluate((frame) => frame.scrollWidth - frame.clientWidth), place).toBe(0);
    }
    await expectSound("the drop zone");
    await pick(page, csvFile(""), "tabsight-error");
    await expectSound("an error");
    await pick(page, orders);
    await page.getByRole("button", { name: "Change" }).click();
    await page.locator(".card", { hasText: "weight" }).click();
    await page.getByRole("button", { name: "Show rows" }).first().click();
    await inEveryTab(page, expectSound);
  });
});
