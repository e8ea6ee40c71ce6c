import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launchChromium } from "../browser/chromium.js";
import { serveStatic } from "../browser/static-server.js";
import { root } from "../build/root.js";
import type { Request, Timings } from "./contenders/timing.js";
import { duckdbWasmFolder } from "./peers.js";

const PAGE = '<!doctype html><input type="file"><script type="module" src="/script.js"></script>';

/** Runs a bundled script that has called `offerTimings`, on a page with no cross-origin isolation. */
export async function runInChromium(script: string, request: Request<{ path: string }>): Promise<Timings> {
  const folder = mkdtempSync(join(tmpdir(), "tabsight-bench-"));
  const served = { "script.js": script, tabsight: join(root, "dist/browser"), duckdb: duckdbWasmFolder() };
  for (const [name, path] of Object.entries(served)) symlinkSync(path, join(folder, name));
  const browser = await launchChromium();
  const server = await serveStatic({ folder, pages: { "/index.html": PAGE } });
  try {
    const page = await browser.newPage();
    await page.goto(server.origin);
    await page.setInputFiles("input", request.job.path);
    return await page.evaluate(`timeCalls(${JSON.stringify(request)})`);
  } finally {
    await browser.close();
    server.close();
    rmSync(folder, { recursive: true });
  }
}
