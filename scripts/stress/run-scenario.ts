import { execFile } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { bundleScript } from "../bench/bundle-script.js";
import { type Scenario, type Setting, STEP_FILE } from "./scenario.js";

const MOST_MINUTES = { quick: 4, full: 15 };

/** The faults that a scenario finds in the built library. A crash is one, and so is a process that does not end. */
export async function runScenario({ name, nodeFlags = [] }: Scenario, quick: boolean): Promise<string[]> {
  const script = await bundleScript("stress/scenario-process.ts", "node");
  const setting: Setting = { quick, folder: await mkdtemp(join(tmpdir(), "tabsight-stress-")) };
  const timeout = MOST_MINUTES[quick ? "quick" : "full"] * 60_000;
  const faults = await new Promise<string[]>((resolve) => {
    const args = [...nodeFlags, script, name, JSON.stringify(setting)];
    execFile(process.execPath, args, { timeout }, (error, stdout, stderr) => {
      const stepFile = join(setting.folder, STEP_FILE);
      const at = existsSync(stepFile) ? ` at ${readFileSync(stepFile)}` : "";
      const ending = error?.killed ? `the process hung${at}` : error && `the process crashed${at}: ${stderr}`;
      resolve([...stdout.split("\n"), ending ?? (stderr && `it wrote to stderr: ${stderr}`)].filter(Boolean));
    });
  });
  await rm(setting.folder, { recursive: true });
  return faults;
}
