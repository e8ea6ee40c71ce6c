import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { bundleScript } from "./bundle-script.js";
import type { LookUpJob } from "./contenders/look-ups.js";
import type { ProfileJob } from "./contenders/tabsight.js";
import type { Request, Timings } from "./contenders/timing.js";
import { runInChromium } from "./in-chromium.js";
import { pythonCommand } from "./peers.js";

export type { Timings };

/** One side of a comparison. Each run is a fresh process, whose imports are not timed. */
export interface Contender<Job = { path: string }> {
  label: string;
  script: string;
  run(request: Request<Job>): Promise<Timings>;
}

async function runProcess(command: string[], request: Request<unknown>): Promise<Timings> {
  // A process inherits its parent's peak memory, so a small shell stands between it and this large one.
  const { stdout } = await promisify(execFile)("sh", ["-c", '"$@"; exit', "sh", ...command, JSON.stringify(request)]);
  return JSON.parse(stdout);
}

/** A script of contenders/. */
export const inNode = <Job>(label: string, script: string): Contender<Job> => ({
  label,
  script,
  run: async (request) =>
    runProcess([process.execPath, await bundleScript(`bench/contenders/${script}`, "node")], request),
});

/** A script of contenders/ that runs in a page, on a file that was picked there. */
export const inChromium = <Job extends { path: string }>(label: string, script: string): Contender<Job> => ({
  label,
  script,
  run: async (request) => runInChromium(await bundleScript(`bench/contenders/${script}`, "browser"), request),
});

/** A script of python/. */
export const inPython = <Job>(label: string, script: string): Contender<Job> => ({
  label,
  script,
  run: (request) => runProcess(pythonCommand(script), request),
});

export const tabsight: Contender<ProfileJob> = inNode("tabsight", "tabsight.ts");
export const lookUps: Contender<LookUpJob> = inNode("tabsight", "look-ups.ts");
export const tabsightInPage: Contender<ProfileJob> = inChromium("tabsight", "tabsight-page.ts");
export const onceover: Contender<{ path: string; budget: string; dates?: boolean }> = inPython(
  "onceover",
  "onceover_profile.py",
);
export const pandasExcel: Contender = inPython("pandas", "pandas_read_excel.py");
export const duckdb: Contender = inNode("native DuckDB", "duckdb.ts");
export const duckdbWasm: Contender = inNode("DuckDB-wasm", "duckdb-wasm.ts");
export const duckdbWasmInPage: Contender = inChromium("DuckDB-wasm", "duckdb-wasm-page.ts");
