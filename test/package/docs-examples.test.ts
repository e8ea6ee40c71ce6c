import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { transformSync } from "esbuild";
import { expect, test } from "vitest";
import { root } from "../../scripts/build/root.js";
import { scratchFolder } from "../support/scratch.js";

const pages = ["README.md", "CONTRIBUTING.md", ...readdirSync(join(root, "docs")).map((file) => `docs/${file}`)]
  .filter((page) => page.endsWith(".md"))
  .map((page) => ({ page, text: readFileSync(join(root, page), "utf8") }));

/** The examples that run in Node are those that read the example tables. The browser suites run the rest. */
const examples = pages.flatMap(({ page, text }) =>
  Array.from(text.matchAll(/^```[jt]s\n(.*?)^```/gms), ([, code]) => ({ page, code })).filter(({ code }) =>
    code.includes('"examples/'),
  ),
);

test.each(examples)("example %# in $page runs and prints", ({ code }) => {
  const project = scratchFolder();
  mkdirSync(join(project, "node_modules"));
  symlinkSync(root, join(project, "node_modules/tabsight"));
  cpSync(join(root, "examples"), join(project, "examples"), { recursive: true });
  writeFileSync(join(project, "example.mjs"), transformSync(code, { loader: "ts" }).code);
  const printed = execFileSync(process.execPath, ["example.mjs"], { cwd: project, encoding: "utf8" });
  expect(printed).toMatch(/\w/);
  expect(printed).not.toMatch(/^undefined$/m);
});

test.each(pages)("every link in $page leads to a file and a heading", ({ page, text }) => {
  for (const [, path, anchor] of text.matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)) {
    const target = readFileSync(path ? join(root, page, "..", path) : join(root, page), "utf8");
    const headings = Array.from(target.matchAll(/^#+ (.*)/gm), ([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
    if (anchor) expect(headings).toContain(anchor);
  }
});
