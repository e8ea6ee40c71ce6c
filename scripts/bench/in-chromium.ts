import { once } from "node:events";
import { createReadStream, existsSync } from "node:fs";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, dirname, join } from "node:path";
import { chromium } from "playwright-core";
import { root } from "../build/root.js";
import type { Request, Timings } from "./contenders/timing.js";
import { duckdbWasmFolder } from "./peers.js";

const PAGE = '<!doctype html><input type="file"><script type="module" src="/page/script.js"></script>';

/** Serves the page with no cross-origin isolation, as most sites would. */
function serve(script: string): Server {
  const files: Record<string, (name: string) => string> = {
    "/page": () => script,
    "/tabsight": (name) => join(root, "dist/browser", name),
    "/duckdb": (name) => join(duckdbWasmFolder(), name),
  };
  return createServer(({ url = "/" }, response) => {
    const path = files[dirname(url)]?.(basename(url));
    if (!path || !existsSync(path)) return void response.setHeader("content-type", "text/html").end(PAGE);
    response.setHeader("content-type", path.endsWith(".wasm") ? "application/wasm" : "text/javascript");
    createReadStream(path).pipe(response);
  }).listen(0, "127.0.0.1");
}

/** Runs a bundled script that has called `offerTimings`. */
export async function runInChromium(script: string, request: Request<{ path: string }>): Promise<Timings> {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
  const server = serve(script);
  try {
    await once(server, "listening");
    const page = await browser.newPage();
    await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
    await page.setInputFiles("input", request.job.path);
    return await page.evaluate(`timeCalls(${JSON.stringify(request)})`);
  } finally {
    await browser.close();
    server.close();
  }
}
