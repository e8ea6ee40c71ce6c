import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { check } from "../../ts/checks/check.js";
import { compare } from "../../ts/compare/compare.js";
import { profileMany } from "../../ts/many/profile-many.js";
import { layOut } from "../../ts/view/results/link-layout.js";
import { scratchFolder } from "../support/scratch.js";
import { csv, range } from "../support/tables.js";
import { inEveryTab, violations } from "./accessibility.js";
import { eventAfter, pick, useSite } from "./site.js";
import { csvFile } from "./tables.js";

const site = useSite();
const fileOf = (name, ...lines) => csvFile(csv(...lines), name);
const expectAccessible = (page) => inEveryTab(page, async (tab) => expect(await violations(page), tab).toEqual([]));

describe("the element's checks", () => {
  const checks = {
    schemaVersion: 1,
    read: { delimiter: ";" },
    rules: [
      { kind: "range", column: "age", max: 120 },
      { kind: "type", column: "score", type: "integer" },
      { kind: "key", columns: ["name"] },
    ],
  };
  const people = fileOf("people.csv", "name;age;score", "Ann;34;1", "Bo;340;2", "Cy;51;<b>x</b>");
  const setChecks = (page, given) =>
    page.locator("tabsight-report").evaluate((element, checks) => void Object.assign(element, { checks }), given);

  it("give the result that a server gets, and show the failing cells by line", async () => {
    const page = await site.open();
    await setChecks(page, checks);
    expect(await pick(page, people, "tabsight-check")).toEqual(await check(people.buffer, checks));
    await page.getByRole("heading", { name: /^Failed/ }).waitFor();
    expect(await page.locator(".finding tbody tr > *").allTextContents()).toEqual(["3", "340", "4", "<b>x</b>"]);
    expect(await page.getByRole("button", { name: "Change" }).count()).toBe(0);
    expect(await violations(page)).toEqual([]);
  });

  it("apply to the file on show when they are set later", async () => {
    const page = await site.open();
    await pick(page, people);
    const lenient = { ...checks, rules: checks.rules.slice(2) };
    expect(await eventAfter(page, () => setChecks(page, lenient), "tabsight-check")).toMatchObject({ passed: true });
  });

  it("are an error, never a pass, where they are not valid", async () => {
    const page = await site.open();
    await setChecks(page, { schemaVersion: 1, rules: [{ kind: "rnage" }] });
    expect(await pick(page, people, "tabsight-error")).toMatchObject({ code: "INVALID_CHECKS" });
  });

  it("name a failing cell's file, and call no other cell of its row missing", async () => {
    const outcome = await check(people.buffer, checks);
    const examples = [
      { row: 7, column: "a", value: 1, file: "may.csv", fileRow: 0, line: 2 },
      { row: 9, column: "b", value: null, file: "june.csv", fileRow: 1, line: 3 },
    ];
    const page = await site.openHtml({ ...outcome, results: [{ ...outcome.results[0], examples }] });
    const cells = await page.locator("tbody tr > *").allTextContents();
    expect(cells).toEqual(["may.csv, 2", "1", "", "june.csv, 3", "", "missing"]);
  });

  it("can be saved as HTML", async () => {
    const page = await site.openHtml(await check(people.buffer, checks));
    expect(await page.locator(".finding").count()).toBe(2);
  });
});

describe("several files", () => {
  const owners = fileOf("owners.csv", "owner_id,town", ...range(50, (row) => `O${row},t${row % 4}`));
  const pets = fileOf("pets.csv", "pet_id,owner_id", ...range(200, (row) => `P${row},O${row === 7 ? 99 : row % 50}`));
  const sample = (name, shift) =>
    fileOf(name, "size,kind", ...range(400, (row) => `${shift + (row % 97)},${"ab"[row % 2]}`));

  it("are drawn with their links, and each opens onto its report", async () => {
    const page = await site.open();
    await page.locator("input[type=file]").setInputFiles([owners, pets]);
    const { findings, tables } = await profileMany({ owners: owners.buffer, pets: pets.buffer });
    expect(await page.locator(".link-line.orphaned title").textContent()).toBe(findings[0].claim);
    await page.getByRole("button", { name: "Show rows" }).click();
    expect(await page.locator("tbody tr > *").allTextContents()).toEqual(["9", "O99"]);
    await expectAccessible(page);
    await page.getByRole("tab", { name: "Links" }).click();
    await page.locator(".link-map button", { hasText: "pets" }).click();
    expect(await page.locator("h2").textContent()).toBe(tables.pets.overview.headline);
  });

  it("can be compared, with each column's values overlaid", async () => {
    const [page, files] = [await site.open(), [sample("may.csv", 0), sample("june.csv", 40)]];
    await page.locator("input[type=file]").setInputFiles(files);
    await page.getByLabel("Read 2 files as").selectOption({ label: "a change from may.csv to june.csv" });
    const comparison = await compare(files[0].buffer, files[1].buffer);
    await page.getByRole("heading", { name: comparison.headline }).waitFor();
    expect(await page.locator(".finding").first().locator(".outline").count()).toBe(2);
    await expectAccessible(page);

    const saved = await site.openHtml(comparison);
    await saved.getByRole("tab", { name: "Columns" }).click();
    expect(await saved.locator(".card .picture:not(:empty)").count()).toBe(2);
  });
});

describe("a dropped folder", () => {
  /** Drags a real folder onto the element, as the system does. */
  async function dropFolder(page, files, wanted?) {
    const folder = join(scratchFolder(), "sales");
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), content);
    }
    const { x, y } = await page.getByText("Drop a table here").boundingBox();
    const devtools = await page.context().newCDPSession(page);
    const data = { items: [], files: [folder], dragOperationsMask: 1 };
    const drag = async () => {
      for (const type of ["dragEnter", "dragOver", "drop"])
        await devtools.send("Input.dispatchDragEvent", { type, x, y, data });
    };
    return eventAfter(page, drag, wanted);
  }

  it("is one table, with its partitions as columns, however many files it holds", async () => {
    const parts = range(130, (part) => [`year=${part < 120 ? 2023 : 2024}/part-${part}.csv`, csv("n", part)]);
    const page = await site.open();
    const report = await dropFolder(page, { ...Object.fromEntries(parts), _SUCCESS: "" });
    expect(report.overview.rowCount).toBe(130);
    expect(report.columns.find(({ name }) => name === "year").top[0]).toEqual({ value: 2023, count: 120 });
    expect(await page.locator(".masthead strong").textContent()).toBe("sales");
  });

  it("names a file that cannot be read, and goes on without it when asked", async () => {
    const page = await site.open();
    const files = { "a.csv": csv("n", 1, 2), "b.csv": csv("n", 3), "cut.parquet": "PAR1\x15\0\x15\0\0\0\0\0\0\0" };
    expect((await dropFolder(page, files, "tabsight-error")).message).toContain("cut.parquet");
    const report = await eventAfter(page, () =>
      page.getByRole("button", { name: "Go on with the other files" }).click(),
    );
    expect(report.overview.rowCount).toBe(3);
  });
});

describe("the map of links", () => {
  const link = (child, parent) => ({
    child: { table: child, columns: [parent] },
    parent: { table: parent, columns: ["id"] },
  });

  it("puts a parent to the left of its children", () => {
    const boxes = layOut(["a", "b", "c"], [link("a", "b"), link("b", "c"), link("a", "c")]);
    expect([...boxes.values()].sort((one, other) => one.x - other.x).map(({ table }) => table)).toEqual([
      "c",
      "b",
      "a",
    ]);
  });

  it("gives every table a place of its own, through cycles, self-links and no links", () => {
    const links = [link("a", "b"), link("b", "c"), link("c", "a"), link("d", "d"), link("d", "b")];
    const boxes = [...layOut([..."abcdefghij"], links).values()];
    const overlaps = (one, other) =>
      one !== other && one.x === other.x && one.y >= other.y && one.y < other.y + other.height;
    expect(boxes).toHaveLength(10);
    expect(boxes.filter((one) => boxes.some((other) => overlaps(one, other)))).toEqual([]);
  });
});
