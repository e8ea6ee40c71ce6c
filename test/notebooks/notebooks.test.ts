import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { cacheFolder, root } from "../../scripts/build/root.js";
import { profile } from "../../ts/index.js";
import { useChromium } from "../browser/site.js";
import { ordersCsv } from "../browser/tables.js";
import { installInto, run } from "../consumers/install.js";
import { suiteFolder } from "../support/scratch.js";
import { environment, openNotebook, program } from "./jupyter-lab.js";

const [folder, scratch, openPage] = [suiteFolder(), suiteFolder(), useChromium()];
const python = join(root, "python");
const orders = join(folder, "orders.csv");

beforeAll(() => {
  if (!existsSync(program("pip"))) run(root, "python3", "-m", "venv", environment);
  run(python, program("pip"), "install", "--quiet", ".[test]");
  writeFileSync(orders, ordersCsv());
});

describe("the Python package", () => {
  it.each(["pytest -q -p no:cacheprovider", "ruff check", "ruff format --check", "mypy"])("passes %s", (command) => {
    const [name, ...args] = command.split(" ");
    const { status, stdout, stderr } = spawnSync(program(name), args, { cwd: python, encoding: "utf8" });
    expect(status, stdout + stderr).toBe(0);
  });
});

describe("JupyterLab", () => {
  it("shows a path, pandas and 100 MB of Polars, and each report comes back to Python", async () => {
    const { page, origin, runCell } = await openNotebook(openPage, folder, "python3", [
      'import tabsight\npath = tabsight.show("orders.csv")\npath',
      'import pandas\nframe = tabsight.show(pandas.read_csv("orders.csv"), target="gross")\nframe',
      `import polars
rows = polars.int_range(1_300_000, eager=True)
table = polars.DataFrame({f"c{n}": rows.hash(n) % 1000 for n in range(10)})
assert table.estimated_size() > 100e6
large = tabsight.show(table, budget="quick")
large`,
      'wrong = tabsight.show("orders.csv", target="gros")\nwrong',
      `import json
print(json.dumps([path.report, frame.report["overview"], large.report["overview"], wrong.error["code"]]))`,
    ]);
    for (const position of [0, 1, 2]) await (await runCell(position)).getByRole("tablist").waitFor();
    await (await runCell(3)).getByRole("alert").waitFor();
    expect(JSON.parse(await (await runCell(4)).locator("pre").textContent())).toEqual([
      await profile(orders),
      expect.objectContaining({ rowCount: 600, columnCount: 9, target: "gross" }),
      expect.objectContaining({ rowCount: 1_300_000, columnCount: 10 }),
      "UNKNOWN_COLUMN",
    ]);
    expect(page.requested.filter((url) => !url.startsWith(origin))).toEqual([]);

    // "a" and "b" would add cells, were the notebook to take them for shortcuts.
    await page.getByLabel("Search the columns").first().pressSequentially("tab");
    expect(await page.getByLabel("Search the columns").first().inputValue()).toBe("tab");
  });

  it("shows a report from Deno's kernel with one call", async () => {
    const deno = join(cacheFolder, "deno/bin/deno");
    if (!existsSync(deno))
      run(root, "micromamba", "create", "-y", "-p", join(deno, "../.."), "-c", "conda-forge", "deno");
    const argv = [deno, "jupyter", "--kernel", "--conn", "{connection_file}"];
    const kernel = { argv, display_name: "Deno", language: "typescript", env: { DENO_NO_UPDATE_CHECK: "1" } };
    mkdirSync(join(folder, "data/kernels/deno"), { recursive: true });
    writeFileSync(join(folder, "data/kernels/deno/kernel.json"), JSON.stringify(kernel));
    writeFileSync(join(folder, "package.json"), "{}");
    await installInto(folder, scratch);

    const { runCell } = await openNotebook(openPage, folder, "deno", [
      'import { profile, toDisplay } from "tabsight";\nawait toDisplay(await profile("orders.csv", { workers: 2 }))',
    ]);
    const frame = (await runCell(0)).frameLocator("iframe");
    expect(await frame.locator("h2").textContent()).toBe((await profile(orders)).overview.headline);
  });
});
