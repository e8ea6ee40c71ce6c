import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../../scripts/build/root.js";
import { scratchFolder } from "../support/scratch.js";
import { examplePath } from "../support/tables.js";

/** A copy of the command that has never run. */
function installed() {
  const folder = scratchFolder();
  cpSync(join(root, "dist/node"), join(folder, "dist/node"), {
    recursive: true,
    filter: (path) => !/\.(bytecode|tmp)$/.test(path),
  });
  symlinkSync(join(root, "wasm"), join(folder, "wasm"));
  const main = join(folder, "dist/node/cli-main.cjs");
  const run = (...flags) =>
    execFileSync(process.execPath, [...flags, join(folder, "dist/node/cli.cjs"), examplePath], { encoding: "utf8" });
  return { main, bytecode: `${main}.bytecode`, run };
}

test("kept bytecode changes no output, even when it is cut short or another engine made it", () => {
  const { bytecode, run } = installed();
  const first = run();
  const kept = readFileSync(bytecode);
  expect(run()).toBe(first);
  writeFileSync(bytecode, kept.subarray(0, -1000));
  expect(run()).toBe(first);
  rmSync(bytecode, { force: true });
  expect([run("--no-opt"), run(), run()]).toEqual([first, first, first]);
  expect(readFileSync(bytecode).length / kept.length).toBeCloseTo(1, 1);
});

test("an upgrade to code of the same length is not run from the old bytecode", () => {
  const { main, run } = installed();
  expect(run()).toContain("Findings");
  writeFileSync(main, readFileSync(main, "utf8").replaceAll("Findings", "Findingz"));
  expect(run()).toContain("Findingz");
});
