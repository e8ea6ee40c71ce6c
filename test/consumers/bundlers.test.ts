import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, it } from "vitest";
import { profile } from "../../ts/index.js";
import { eventAfter, pick, serve, useChromium } from "../browser/site.js";
import { csvFile, ordersCsv } from "../browser/tables.js";
import { docsBlocks } from "../support/docs-blocks.js";
import { suiteFolder } from "../support/scratch.js";
import { installInto, run, startServer } from "./install.js";

const [projects, scratch, openPage] = [suiteFolder(), suiteFolder(), useChromium()];
const file = csvFile(ordersCsv());
const tool = (name) => join(projects, "node_modules/.bin", name);
let expected = "";

beforeAll(async () => {
  cpSync(new URL("projects", import.meta.url), projects, { recursive: true });
  await installInto(projects, scratch);
  expected = JSON.stringify(await profile(file.buffer));
});

/** The element and the library both give Node's report, and nothing is asked of any other origin. */
async function expectToWork(origin, codeOrigin = origin) {
  const page = await openPage(origin);
  expect(JSON.stringify(await pick(page, file))).toBe(expected);
  await page.getByRole("heading", { name: JSON.parse(expected).overview.headline }).waitFor();
  const direct = await page.evaluate((text) => window.profile(new Blob([text])).then(JSON.stringify), ordersCsv());
  expect(direct).toBe(expected);
  expect(page.requested.filter((url) => ![origin, codeOrigin].includes(new URL(url).origin))).toEqual([]);
}

function build(project, name, ...args) {
  run(join(projects, project), tool(name), ...args);
  return join(projects, project);
}

describe("the packed package, with no configuration", () => {
  it("works in Vite's dev server", async () => {
    await expectToWork(await startServer(join(projects, "vite"), tool("vite"), ["--host", "127.0.0.1"]));
  });

  it("works in Vite's build", async () => {
    await expectToWork(await serve({ folder: join(build("vite", "vite", "build"), "dist") }));
  });

  it("works in webpack", async () => {
    await expectToWork(await serve({ folder: build("webpack", "webpack", "--mode=production") }));
  });

  it("works in esbuild", async () => {
    await expectToWork(await serve({ folder: build("esbuild", "esbuild", "main.js", "--bundle", "--outdir=dist") }));
  });

  it("works as a module script from a second origin", async () => {
    const folder = join(projects, "node_modules/tabsight/dist/browser");
    const second = await serve({ folder, headers: { "access-control-allow-origin": "*" } });
    const page = `<!doctype html><tabsight-report></tabsight-report><script type="module">
      import "${second}/element.js";
      import { profile } from "${second}/index.js";
      window.profile = profile;
    </script>`;
    await expectToWork(await serve({ folder: scratch, pages: { "/index.html": page } }), second);
  });

  it("works in React, by a property and an event", async () => {
    const page = await openPage(await serve({ folder: join(build("react", "vite", "build"), "dist") }));
    await eventAfter(page, () => page.locator("#file").setInputFiles(file));
    expect(await page.locator("output").textContent()).toBe("600 rows");
  });

  it("can be imported during server rendering", () => {
    expect(run(projects, process.execPath, "server-rendering/render.js")).toContain("<tabsight-report>");
  });
});

describe("the docs' upload form", () => {
  const checks = { schemaVersion: 1, rules: [{ kind: "range", column: "age", max: 120 }] };
  const [good, bad] = ["age\n34\n", "age\n340\n"];

  beforeAll(() => {
    const [[form], [route]] = ["html", "js"].map((language) => docsBlocks("docs/page.md", language, "Checks"));
    mkdirSync(join(projects, "form"));
    const files = { "index.html": form, "route.js": route, "checks.json": JSON.stringify(checks) };
    for (const [name, text] of Object.entries(files)) writeFileSync(join(projects, "form", name), text);
  });

  it("can be sent only with a file that passes", async () => {
    const page = await openPage(await serve({ folder: join(build("form", "vite", "build"), "dist") }));
    const canSend = async (text, event) => {
      await eventAfter(page, () => page.locator("input[name=table]").setInputFiles(csvFile(text)), event);
      return page.getByRole("button", { name: "Send" }).isEnabled();
    };
    expect(await canSend(bad, "tabsight-check")).toBe(false);
    expect(await canSend(good, "tabsight-check")).toBe(true);
    expect(await canSend("", "tabsight-error")).toBe(false);
  });

  it("is checked again by the server, which takes no text for a path", () => {
    const script = `import { POST } from "./route.js";
      for (const table of [...${JSON.stringify([good, bad, ""])}.map((text) => new Blob([text])), "checks.json"]) {
        const body = new FormData();
        body.set("table", table);
        console.log((await POST(new Response(body))).status);
      }`;
    writeFileSync(join(projects, "form/post.js"), script);
    expect(run(join(projects, "form"), process.execPath, "post.js")).toBe("200\n422\n400\n400\n");
  });
});

describe("the slim build", () => {
  it("runs the wasm and the worker that the caller hosts, where blob workers are forbidden", async () => {
    const headers = { "content-security-policy": "default-src 'self' 'wasm-unsafe-eval'" };
    await expectToWork(await serve({ folder: join(build("slim", "vite", "build"), "dist"), headers }));
  });
});
