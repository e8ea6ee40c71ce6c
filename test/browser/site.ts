import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { launchChromium } from "../../scripts/browser/chromium.js";
import { serveStatic } from "../../scripts/browser/static-server.js";
import { bundleForBrowser } from "../../scripts/build/bundle-browser.js";
import { toHtml } from "../../ts/index.js";
import { suiteFolder } from "../support/scratch.js";

/** All that the docs say a page must allow, and the test page's icon. */
export const LEAST_POLICY = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src blob:; img-src data:";

const pageOf = (scripts) =>
  `<!doctype html><html lang="en"><title>Upload</title><meta name="viewport" content="width=device-width">
  <meta name="color-scheme" content="light dark"><link rel="icon" href="data:,">
  ${scripts.map((script) => `<script type="module" src="${script}"></script>`).join("")}
  <main><h1>Upload</h1><tabsight-report></tabsight-report></main>`;

const PAGES = {
  "/index.html": pageOf(["/browser/element.js"]),
  "/library.html": pageOf(["/browser/element.js", "/library.js"]),
  "/library.js": `import * as tabsight from "/browser/index.js"; window.tabsight = tabsight;`,
};

/** Waits until no part of the view is still loading or to be drawn. */
export const drawn = (page) => page.locator("[aria-busy=true]").first().waitFor({ state: "detached" });

/** Chromium for a suite. A page lasts for one test, which fails if the page throws. */
export function useChromium() {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());
  return async (url, contextOptions = {}) => {
    const context = await browser.newContext(contextOptions);
    const page = await context.newPage();
    const [requested, errors] = [[], []];
    context.on("request", (request) => /^(blob|data):/.test(request.url()) || requested.push(request.url()));
    page.on("pageerror", (error) => errors.push(error.message));
    onTestFinished(async () => {
      await context.close();
      expect(errors).toEqual([]);
    });
    await page.goto(url);
    return Object.assign(page, { requested });
  };
}

/** Serves a site for one test. */
export async function serve(site) {
  const server = await serveStatic(site);
  onTestFinished(server.close);
  return server.origin;
}

/** The browser build, freshly bundled, on a page with one element. */
export function useSite() {
  const [folder, openPage] = [suiteFolder(), useChromium()];
  beforeAll(() => bundleForBrowser(folder));
  async function open(path = "/", { policy = LEAST_POLICY, headers = {}, ...contextOptions } = {}) {
    const origin = await serve({ folder, pages: PAGES, headers: { "content-security-policy": policy, ...headers } });
    return openPage(origin + path, contextOptions);
  }
  async function openHtml(result, contextOptions?) {
    const path = join(folder, "report.html");
    writeFileSync(path, await toHtml(result));
    const page = await openPage(pathToFileURL(path).href, contextOptions);
    await drawn(page);
    return page;
  }
  return { folder, open, openHtml };
}

/** Does something, and gives the detail of the element's next such event. Any other outcome is thrown. */
export async function eventAfter(page, action, wanted = "tabsight-report") {
  await page.evaluate((wanted) => {
    window.outcome = new Promise((resolve) => {
      for (const type of [wanted, "tabsight-error", "tabsight-report"]) {
        document.addEventListener(type, ({ detail }) => {
          resolve([type, JSON.stringify(detail instanceof Error ? { ...detail, message: detail.message } : detail)]);
        });
      }
    });
  }, wanted);
  await action();
  const [type, detail] = await page.evaluate(() => window.outcome);
  if (type !== wanted) throw new Error(`The element fired ${type}: ${detail}`);
  return JSON.parse(detail);
}

export const pick = (page, file, wanted?) =>
  eventAfter(page, () => page.locator("tabsight-report input[type=file]").first().setInputFiles(file), wanted);

/** Presses a download button. */
export async function downloaded(page, label) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByLabel(`Download ${label}`).click()]);
  return { name: download.suggestedFilename(), text: await new Blob([readFileSync(await download.path())]).text() };
}
