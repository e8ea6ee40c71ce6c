import { describe, expect, it } from "vitest";
import { profile, toHtml, toMarkdown } from "../../ts/index.js";
import { csv, range } from "../support/tables.js";
import { downloaded, eventAfter, pick, useSite } from "./site.js";
import { csvFile, ordersCsv } from "./tables.js";

const site = useSite();
const orders = csvFile(ordersCsv());
const large = csvFile(ordersCsv(150_000));
const set = (page, property, value) =>
  page
    .locator("tabsight-report")
    .evaluate((element, given) => void Object.assign(element, given), { [property]: value });
const choose = (page, label, text) => eventAfter(page, () => page.getByLabel(label).selectOption({ label: text }));

describe("<tabsight-report>", () => {
  it("profiles a dropped file, and keeps it as its source", async () => {
    const page = await site.open();
    const dataTransfer = await page.evaluateHandle((text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "dropped.csv"));
      return transfer;
    }, ordersCsv());
    const report = await eventAfter(page, () => page.locator(".frame").dispatchEvent("drop", { dataTransfer }));
    expect(report).toEqual(await profile(orders.buffer));
    expect(await page.locator("tabsight-report").evaluate(({ source }) => source.name)).toBe("dropped.csv");
  });

  it("shows a stored report with no engine", async () => {
    const page = await site.open();
    const report = await profile(orders.buffer);
    await set(page, "report", report);
    expect(await page.locator(".claim").first().textContent()).toBe(report.findings[0].claim);
    expect(page.requested.filter((url) => /core|engine/.test(url))).toEqual([]);
  });

  it("takes properties in any order, even before it is defined", async () => {
    const page = await site.open();
    const report = await eventAfter(page, () =>
      page.evaluate(() => {
        // An element of another document stays undefined until it is adopted.
        const early = document.implementation.createHTMLDocument().createElement("tabsight-report");
        document.body.append(Object.assign(early, { source: { a: [1, 2, 3] }, options: { budget: "quick" } }));
      }),
    );
    expect(report.overview).toMatchObject({ rowCount: 3, budget: "quick" });
  });

  it("shows a table that the page has opened and sorted, and leaves it open", async () => {
    const page = await site.open("/library.html");
    const report = await eventAfter(page, () =>
      page.locator("tabsight-report").evaluate(async (element) => {
        window.table = await (await window.tabsight.openTable(new Blob(["a\n3\n1\n2\n"]))).sort("a");
        element.source = window.table;
      }),
    );
    expect(report.preview).toEqual([[1], [2], [3]]);
    await set(page, "source", null);
    expect(await page.evaluate(() => window.table.column("a").max())).toBe(3);
  });

  it("reports only on the last of two sources", async () => {
    const page = await site.open();
    const report = await eventAfter(page, async () => {
      await page.locator("tabsight-report").evaluate(async (element, text) => {
        element.source = new Blob([text]);
        await new Promise(requestAnimationFrame);
        element.source = { only: [1, 2] };
      }, ordersCsv(20_000));
    });
    expect(report.overview.rowCount).toBe(2);
  });

  it("shows a large file's first rows, its progress and its cards before the report", async () => {
    const page = await site.open();
    await page.locator("tabsight-report").evaluate(({ shadowRoot }) => {
      window.seen = new Set();
      new MutationObserver(() => {
        if (!shadowRoot.querySelector("[role=progressbar]")) return;
        for (const part of [".rows td", ".card"]) if (shadowRoot.querySelector(part)) window.seen.add(part);
      }).observe(shadowRoot, { subtree: true, childList: true });
    });
    await pick(page, large);
    expect(await page.evaluate(() => [...window.seen])).toEqual([".rows td", ".card"]);
  });

  it("can be cancelled and started again", async () => {
    const page = await site.open();
    await page.locator("tabsight-report").evaluate((element) => {
      const onProgress = () => window.hasCancelled || element.shadowRoot.querySelector(".working button").click();
      element.options = { onProgress };
    });
    await page.locator("input[type=file]").first().setInputFiles(orders);
    await page.getByText("Cancelled.").waitFor();
    await page.evaluate("window.hasCancelled = true");
    const report = await eventAfter(page, () => page.getByRole("button", { name: "Start again" }).click());
    expect(report.overview.rowCount).toBe(600);
  });

  it("ends its workers when it is removed, and still has its report and rows when it is put back", async () => {
    const page = await site.open();
    await pick(page, orders);
    expect(page.workers()).not.toHaveLength(0);
    const element = await page.locator("tabsight-report").elementHandle();
    await element.evaluate((removed) => removed.remove());
    await expect.poll(() => page.workers(), { timeout: 5000 }).toHaveLength(0);
    await element.evaluate((removed) => document.body.append(removed));
    await page.getByRole("button", { name: "Show rows" }).first().click();
    await page.getByText(/^1 to \d+ of/).waitFor();
  });

  it("gives its table's memory back when it is removed, though the page keeps hold of it", async () => {
    const page = await site.open();
    await pick(page, large);
    const devtools = await page.context().newCDPSession(page);
    async function bufferBytes() {
      await devtools.send("HeapProfiler.collectGarbage");
      return (await devtools.send("Runtime.getHeapUsage")).backingStorageSize;
    }
    const held = await bufferBytes();
    await page.locator("tabsight-report").evaluate((element) => {
      window.kept = element.parentNode.removeChild(element);
    });
    await expect.poll(bufferBytes, { timeout: 20_000 }).toBeLessThan(held / 4);
  });

  it("refuses a file past the page's limit, and says so", async () => {
    const page = await site.open();
    const giveHugeFile = () =>
      page.locator("tabsight-report").evaluate((element) => {
        element.source = new Blob(Array(2049).fill(new Blob(["1,2\n".repeat(2 ** 18)])));
      });
    expect(await eventAfter(page, giveHugeFile, "tabsight-error")).toMatchObject({ code: "LIMIT_EXCEEDED" });
  });
});

describe("the element's controls", () => {
  it("read the file again in another way", async () => {
    const page = await site.open();
    await pick(page, csvFile(ordersCsv(600, ";")));
    await page.getByText("separated by semicolons").waitFor();
    await page.getByRole("button", { name: "Change" }).click();
    expect((await choose(page, "First row", "data")).overview.rowCount).toBe(601);
    expect((await choose(page, "Separator", "pipe")).overview).toMatchObject({ rowCount: 601, columnCount: 1 });
  });

  it("offer the setting that settles a reading error", async () => {
    const page = await site.open();
    const file = { ...orders, buffer: Buffer.from("town,n\nZ\xfcrich,1\nBern,2\n", "latin1") };
    expect(await pick(page, file, "tabsight-error")).toMatchObject({ option: "read.encoding" });
    expect((await choose(page, "Encoding", "windows-1252")).preview[0][0]).toBe("Zürich");
  });

  it("choose a target", async () => {
    const page = await site.open();
    await pick(page, orders);
    await page.getByLabel("Target").focus();
    expect(await choose(page, "Target", "gross")).toEqual(await profile(orders.buffer, { target: "gross" }));
    expect(await page.locator("select:focus").getAttribute("aria-label")).toBe("Target");
  });

  it("choose a target among more columns than are listed at first", async () => {
    const page = await site.open();
    await pick(page, csvFile(csv(range(150, (place) => `c${place}`).join(), range(150).join())));
    expect(await page.getByLabel("Target").locator("option").count()).toBe(1);
    await page.getByLabel("Target").focus();
    expect((await choose(page, "Target", "c149")).overview.target).toBe("c149");
  });

  it("download the report in three forms", async () => {
    const page = await site.open();
    const report = await pick(page, orders);
    const forms = { JSON: JSON.stringify(report), Markdown: toMarkdown(report), HTML: await toHtml(report) };
    for (const [label, expected] of Object.entries(forms)) {
      expect(await downloaded(page, label)).toEqual({
        name: expect.stringMatching(/^orders\.report\./),
        text: expected,
      });
    }
  });

  it("open a finding onto all its rows, a page at a time", async () => {
    const page = await site.open();
    const { findings } = await pick(page, orders);
    const { claim, evidence } = findings.find(({ kind }) => kind === "sentinel");
    const card = page.locator(".finding", { hasText: claim });
    await card.getByRole("button", { name: "Show rows" }).click();
    await card.getByRole("button", { name: "Next" }).click();
    await card.getByText(new RegExp(`^11 to \\d+ of ${evidence.count}$`)).waitFor();
    const lines = await card.locator("tbody th").allTextContents();
    expect(lines.map((line) => ordersCsv().split("\n")[line - 1].split(",")[7])).toEqual(lines.map(() => "-999"));
    expect(new Set(await card.locator("td.marked").allTextContents())).toEqual(new Set(["-999"]));
  });
});
