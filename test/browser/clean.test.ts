import { describe, expect, it } from "vitest";
import { clean } from "../../ts/clean/clean.js";
import { csv, range } from "../support/tables.js";
import { downloaded, pick, useSite } from "./site.js";
import { csvFile } from "./tables.js";

const site = useSite();
const amount = (row, every) => (row % every === 3 ? -999 : 10 + ((row * 37) % 101));
const lines = range(
  200,
  (row) => `${row}, ${["Oslo", "Bern"][row % 2]}${row % 9 ? "" : "  "},${amount(row, 20)},${amount(row + 5, 30)}`,
);
const dirty = csvFile(csv("Order No,Home Town,Width,Depth", ...lines, lines[0]));

const cleanedInNode = async (options) => (await (await clean(dirty.buffer, options)).table.toCsv()).text();

async function openReport() {
  const page = await site.open();
  await pick(page, dirty);
  return page;
}

describe("the Clean tab", () => {
  it("shows the plan with examples, and downloads what Node makes of the same switches", async () => {
    const page = await openReport();
    expect(page.requested.filter((url) => /clean/.test(url))).toEqual([]);
    await page.getByRole("tab", { name: "Clean" }).click();
    const renames = page.locator(".step", { hasText: "Rename columns" });
    expect(await renames.locator(".examples").first().textContent()).toBe("Order No→order_no");
    expect(await downloaded(page, "CSV")).toEqual({ name: "orders.clean.csv", text: await cleanedInNode({}) });

    await page.getByRole("switch", { name: "Rename columns" }).click();
    await page.getByRole("switch", { name: "Drop duplicate rows" }).click();
    await page.getByText("Dropped 1 duplicate row.").waitFor();
    expect((await downloaded(page, "CSV")).text).toBe(
      await cleanedInNode({ renameColumns: false, dropDuplicates: true }),
    );
  });

  it("is opened by a finding that it would mend, and keeps each mending", async () => {
    const page = await openReport();
    for (const column of ["Width", "Depth"]) {
      await page.getByRole("tab", { name: "Overview" }).click();
      const finding = page.locator(".finding", { hasText: `In ${column}, -999` });
      await finding.getByRole("button", { name: "Mend in Clean" }).click();
      await page.locator(".step:focus-within", { hasText: "Make missing values null" }).waitFor();
    }
    const { text } = await downloaded(page, "CSV");
    expect(text).not.toContain("-999");
    expect(text).toBe(await cleanedInNode({ missingValues: { Width: ["-999"], Depth: ["-999"] } }));
  });
});
