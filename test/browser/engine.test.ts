import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { describe, expect, it, onTestFinished } from "vitest";
import { findProgram } from "../../scripts/browser/chromium.js";
import { profile } from "../../ts/index.js";
import { describeWithSharedData, sharedPath } from "../support/shared-data.js";
import { LEAST_POLICY, pick, serve, useSite } from "./site.js";
import { csvFile, ordersCsv } from "./tables.js";

const site = useSite();
const large = ordersCsv(60_000);
const inNode = async (source) => JSON.stringify(await profile(source));

/** Profiles a file with the library, in the page. A failure comes back as its code and message. */
async function inPage(page, file, options = {}) {
  await page.evaluate(() => document.body.insertAdjacentHTML("beforeend", '<input class="raw" type="file">'));
  await page.locator(".raw").last().setInputFiles(file);
  return page.evaluate(
    (options) =>
      window.tabsight
        .profile(document.body.lastElementChild.files[0], options)
        .then(JSON.stringify, ({ code, message }) => ({ code, message })),
    options,
  );
}

describe("a report made in Chromium", () => {
  it("has the same bytes as Node's, with any number of workers and in another time zone and locale", async () => {
    const expected = await inNode(Buffer.from(large));
    const page = await site.open("/library.html", { timezoneId: "Asia/Kathmandu", locale: "de-DE" });
    expect(await inPage(page, csvFile(large), { workers: 0 })).toBe(expected);
    expect(page.workers()).toHaveLength(0);
    expect(await inPage(page, csvFile(large), { workers: 3 })).toBe(expected);
    expect(page.workers()).toHaveLength(3);
  });

  it("has the same bytes where the page is isolated, and blocks are shared", async () => {
    const headers = { "cross-origin-opener-policy": "same-origin", "cross-origin-embedder-policy": "require-corp" };
    const page = await site.open("/library.html", { headers });
    expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
    expect(await inPage(page, csvFile(large))).toBe(await inNode(Buffer.from(large)));
  });
});

describeWithSharedData("a real table in Chromium", () => {
  const files = ["bike_hour.csv", "flights_200k.arrow", "flights_3m.parquet", "unemployment_across_industries.json"];
  it.each(files)("%s gives Node's bytes, with no eval allowed", async (name) => {
    const path = sharedPath(`tables/${name}`);
    expect(await inPage(await site.open("/library.html"), path)).toBe(await inNode(path));
  });
});

describe("a report made in Firefox", () => {
  it("has the same bytes as Node's, from the element", async () => {
    const inbox = createServer().listen(0, "127.0.0.1");
    onTestFinished(() => inbox.close().closeAllConnections());
    await once(inbox, "listening");
    const page = `<!doctype html><tabsight-report></tabsight-report><script type="module">
      import "/browser/element.js";
      const send = (body) => fetch("http://127.0.0.1:${inbox.address().port}", { method: "POST", body });
      addEventListener("error", ({ message }) => send(message));
      addEventListener("tabsight-error", ({ detail }) => send(detail.message));
      addEventListener("tabsight-report", ({ detail }) => send(JSON.stringify(detail)));
      document.querySelector("tabsight-report").source = new URL("/orders.csv", location);
    </script>`;
    const origin = await serve({ folder: site.folder, pages: { "/index.html": page, "/orders.csv": large } });
    const settings = join(site.folder, "firefox");
    mkdirSync(settings);
    // With no name look-ups it cannot call home.
    writeFileSync(join(settings, "user.js"), 'user_pref("network.dns.disabled", true);');
    const flags = ["--headless", "--no-remote", "--profile", settings, origin];
    const firefox = spawn(findProgram("firefox-esr", "firefox"), flags, { stdio: "ignore" });
    onTestFinished(async () => void (firefox.kill() && (await once(firefox, "exit"))));
    const [request] = await once(inbox, "request");
    expect(await text(request)).toBe(await inNode(Buffer.from(large)));
  });
});

describe("a page's policy", () => {
  const small = csvFile(ordersCsv());

  it("that blocks workers gets an error naming worker-src, and works with no workers", async () => {
    const page = await site.open("/library.html", { policy: LEAST_POLICY.replace("worker-src blob:;", "") });
    expect(await inPage(page, small)).toEqual({
      code: "WORKER_BLOCKED",
      message: expect.stringContaining("worker-src"),
    });
    expect(await inPage(page, small, { workers: 0 })).toBe(await inNode(small.buffer));
  });

  it("that blocks wasm gets an error naming wasm-unsafe-eval, which the element shows", async () => {
    const page = await site.open("/", { policy: LEAST_POLICY.replace("'wasm-unsafe-eval'", "") });
    expect((await pick(page, small, "tabsight-error")).code).toBe("WASM_BLOCKED");
    expect(await page.getByRole("alert").textContent()).toContain("'wasm-unsafe-eval'");
  });
});

describe("the download", () => {
  it("is at most 350 KB of gzip to profile and show a CSV, and is all tabsight's own code", async () => {
    const page = await site.open();
    await pick(page, csvFile(large));
    const paths = [...new Set(page.requested.slice(1).map((url) => new URL(url, page.url()).pathname))];
    expect(paths.filter((path) => !/^\/browser\/.*\.js$/.test(path))).toEqual([]);
    const sizes = paths.map((path) => gzipSync(readFileSync(join(site.folder, path))).length);
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(350_000);
  });

  it("holds no wasm until there is a file", async () => {
    const page = await site.open();
    await page.getByText("Drop a table here").waitFor();
    expect(page.requested.filter((url) => /core|worker|engine/.test(url))).toEqual([]);
  });
});
