import { execFileSync, execSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { profile } from "../../ts/index.js";
import { serve, useChromium } from "../browser/site.js";
import { ordersCsv } from "../browser/tables.js";
import { installInto } from "../consumers/install.js";
import { docsBlocks } from "../support/docs-blocks.js";
import { scratchFolder } from "../support/scratch.js";

const openPage = useChromium();

/** Framework looks up a version of each library that it could load, unless its cache has one. This page loads none. */
function fillVersionCache(project) {
  const client = join(project, "node_modules/@observablehq/framework/dist/client");
  for (const file of readdirSync(client, { recursive: true }).filter((name) => name.endsWith(".js"))) {
    for (const [, name] of readFileSync(join(client, file), "utf8").matchAll(/"npm:((?:@[\w-]+\/)?[\w.-]+)/g)) {
      mkdirSync(join(project, "src/.observablehq/cache/_npm", `${name}@0.0.0`), { recursive: true });
    }
  }
}

const OFFLINE = { OBSERVABLE_TELEMETRY_DISABLE: "true", NODE_OPTIONS: "--no-experimental-fetch" };

it("the docs' example shows a report in a site that Observable Framework has built", async () => {
  const project = scratchFolder();
  const [[setUp], [cell]] = ["sh", "js"].map((language) => docsBlocks("docs/notebooks.md", language, "Observable"));
  const files = {
    "package.json": JSON.stringify({ type: "module", dependencies: { "@observablehq/framework": "^1.13.4" } }),
    "observablehq.config.js": 'export default { root: "src", globalStylesheets: [] };',
    "src/index.md": `# Orders\n\n\`\`\`js\n${cell}\`\`\`\n`,
    "src/orders.csv": ordersCsv(),
  };
  mkdirSync(join(project, "src"));
  for (const [path, text] of Object.entries(files)) writeFileSync(join(project, path), text);
  await installInto(project, scratchFolder());
  execSync(setUp, { cwd: project });
  fillVersionCache(project);
  const observable = join(project, "node_modules/.bin/observable");
  execFileSync(observable, ["build"], { cwd: project, env: { ...process.env, ...OFFLINE } });

  const origin = await serve({ folder: join(project, "dist") });
  const page = await openPage(origin);
  await page.getByRole("tablist").waitFor();
  const report = await page.locator("tabsight-report").evaluate((element) => JSON.stringify(element.report));
  expect(report).toBe(JSON.stringify(await profile(Buffer.from(ordersCsv()))));
  expect(page.requested.filter((url) => !url.startsWith(origin))).toEqual([]);
});
