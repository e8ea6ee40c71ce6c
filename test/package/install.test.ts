import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, expect, test } from "vitest";
import { root } from "../../scripts/build/root.js";
import { suiteFolder } from "../support/scratch.js";

const scratch = suiteFolder();
const [checkout, programs] = [join(scratch, "checkout"), join(scratch, "bin")];

/** Runs with Node, npm, git and the shell's basics on PATH, and no Rust. */
const run = (cwd, program, ...args) =>
  execFileSync(program, args, {
    cwd,
    env: { ...process.env, PATH: programs, INIT_CWD: cwd },
    encoding: "utf8",
    stdio: "pipe",
  });

beforeAll(() => {
  mkdirSync(programs);
  for (const name of ["node", "npm", "npx", "git", "sh", "env", "sed", "uname", "basename", "dirname"]) {
    const path =
      name === "node"
        ? process.execPath
        : execFileSync("sh", ["-c", `command -v ${name}`], { encoding: "utf8" }).trim();
    symlinkSync(path, join(programs, name));
  }
  const files = run(root, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
  for (const file of [...files, "wasm"].filter((file) => file && existsSync(join(root, file)))) {
    mkdirSync(dirname(join(checkout, file)), { recursive: true });
    cpSync(join(root, file), join(checkout, file), { recursive: true });
  }
  run(checkout, "git", "init", "--quiet");
  run(checkout, "git", "add", "--all");
  run(checkout, "git", "-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "--quiet", "-m", "Test");
});

const CLAIM = "baked = sold + left_over";

const PROGRAM = `
import { openTable, profile, toHtml } from "tabsight";
const table = await openTable("node_modules/tabsight/examples/bakery.csv");
const report = await profile(await table.toArrow(), { workers: 2 });
console.log(report.findings.map(({ claim }) => claim).join("\\n"), (await toHtml(report)).slice(0, 15));
`;

function expectWorkingInstall(name, specifier) {
  const project = join(scratch, name);
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), '{ "type": "module" }');
  writeFileSync(join(project, "main.js"), PROGRAM);
  run(project, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", specifier);
  expect(run(project, "node", "main.js")).toMatch(/baked = sold \+ left_over.*<!doctype html>/is);
  expect(run(project, "npx", "--no", "tabsight", "node_modules/tabsight/examples/bakery.csv")).toContain(CLAIM);
  for (const file of ["dist/types/index.d.ts", "dist/NOTICES.md", "wasm/NOTICES.md", "schema/report.schema.json"]) {
    expect(existsSync(join(project, "node_modules/tabsight", file)), file).toBe(true);
  }
}

test("npm start profiles the example in a fresh clone", () => {
  expect(run(checkout, "npm", "start")).toContain(CLAIM);
});

test("the packed package installs and profiles a file", () => {
  run(checkout, "npm", "run", "install-once");
  run(checkout, "npm", "pack", "--pack-destination", scratch);
  expectWorkingInstall(
    "from-pack",
    join(
      scratch,
      readdirSync(scratch).find((file) => file.endsWith(".tgz")),
    ),
  );
});

test("a git URL installs with no Rust, and profiles a file", () => {
  expectWorkingInstall("from-git", `git+${pathToFileURL(checkout)}`);
});
