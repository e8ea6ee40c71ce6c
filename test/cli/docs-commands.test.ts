import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { beforeAll, expect, test } from "vitest";
import { root } from "../../scripts/build/root.js";
import { openTable, profile, suggestChecks } from "../../ts/index.js";
import { docsBlocks } from "../support/docs-blocks.js";
import { commandPath } from "../support/run-command.js";
import { scratchFolder } from "../support/scratch.js";
import { orders, range } from "../support/tables.js";

const pages = ["README.md", ...readdirSync(join(root, "docs")).map((file) => `docs/${file}`)];

/** An address needs a server, so the suites of datasets run those. */
const commands = pages
  .filter((page) => page.endsWith(".md"))
  .flatMap((page) => docsBlocks(page, "sh").flatMap((block) => block.split("\n")))
  .filter((line) => /(^|\| )tabsight /.test(line) && !line.includes("://"));

/** What a file holds, by the end of its name. */
let contents: Record<string, string | Uint8Array>;

beforeAll(async () => {
  const table = await openTable({ ...orders(200), churned: range(200, (row) => row % 3 === 0) });
  const csv = Buffer.from(await (await table.toCsv()).arrayBuffer());
  const report = await profile(csv);
  contents = {
    "checks.json": JSON.stringify(suggestChecks(report)),
    ".json": JSON.stringify(report),
    ".json.gz": gzipSync(JSON.stringify(await table.toObjects())),
    ".csv": csv,
    ".parquet": Buffer.from(await (await table.toParquet()).arrayBuffer()),
  };
});

test("the docs show commands", () => expect(commands.length).toBeGreaterThan(10));

test.each(commands)("%s", (line) => {
  const cwd = scratchFolder();
  for (const word of line.replace(/#.*|-o \S+|'/g, "").split(" ")) {
    const path = join(cwd, word.replace(/\/$/, "/*.csv").replace(/\*+/g, "part"));
    const ending = Object.keys(contents).find((end) => path.endsWith(end));
    if (!ending) continue;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, contents[ending]);
  }
  const script = `tabsight() { "${process.execPath}" "${commandPath}" "$@"; }; ${line}`;
  const env = { ...process.env, XDG_CACHE_HOME: scratchFolder() };
  const { status, stderr } = spawnSync("sh", ["-c", script], { cwd, env, encoding: "utf8" });
  expect(status, stderr).toBe(0);
});
