import { join } from "node:path";
import { launchChromium } from "../../browser/chromium.js";
import { serveStatic } from "../../browser/static-server.js";
import { root } from "../../build/root.js";
import { tabsight } from "../contender.js";
import { type Figure, type Suite, within } from "../suite.js";
import { orders } from "../tables/orders.js";
import { tableFile } from "../tables/table-file.js";

/** What a user of the element feels, in milliseconds. */
interface Felt {
  preview: number;
  total: number;
  /** The longest time for which the page could not answer. */
  longestStall: number;
  /** The error's code, if the file was refused. */
  refusal?: string;
}

// A timer that should tick at once is late by just as long as the thread was held.
const PAGE = `<!doctype html><tabsight-report></tabsight-report><script type="module">
import "/element.js";
const { shadowRoot } = document.querySelector("tabsight-report");
window.felt = new Promise((resolve) => {
  let start, tick, preview, longestStall = 0;
  shadowRoot.addEventListener("change", () => {
    start = tick = performance.now();
    setInterval(() => {
      longestStall = Math.max(longestStall, performance.now() - tick);
      tick = performance.now();
      if (shadowRoot.querySelector("td")) preview ??= tick - start;
    });
  }, true);
  const finish = ({ detail }) => {
    const total = performance.now() - start;
    setTimeout(() => resolve({ preview: preview ?? total, total, longestStall, refusal: detail.code }), 200);
  };
  addEventListener("tabsight-report", finish);
  addEventListener("tabsight-error", finish);
});
</script>`;

/** About the least time that a person takes to find a file in the picker. */
const PICKING_MILLISECONDS = 1000;

/** Picks a file in a fresh browser, with nothing cached. */
async function pickInPage(path: string): Promise<Felt> {
  const browser = await launchChromium();
  const server = await serveStatic({ folder: join(root, "dist/browser"), pages: { "/index.html": PAGE } });
  try {
    const page = await browser.newPage();
    await page.goto(server.origin);
    const [picker] = await Promise.all([page.waitForEvent("filechooser"), page.click("input")]);
    await page.waitForTimeout(PICKING_MILLISECONDS);
    await picker.setFiles(path);
    return await page.evaluate("felt");
  } finally {
    await browser.close();
    server.close();
  }
}

const time = (label: string, milliseconds: number): Figure => ({ label, value: milliseconds / 1000, unit: "seconds" });

export const inPage: Suite = {
  name: "page",
  title: "In a page",
  async *run(bench) {
    for (const [title, rows] of [
      ["200 MB CSV", 1e6],
      ["1 GB CSV", 5.2e6],
    ] as const) {
      const path = await tableFile(orders(bench.rows(rows)));
      const { preview, total, longestStall, refusal } = await pickInPage(path);
      if (refusal) throw new Error(`The page refused the ${title}: ${refusal}.`);
      const node = await bench.time(tabsight, { path, options: {} }, 0);
      yield within(`${title}, longest stall`, time("element", longestStall), time("budget", 50), 1);
      yield within(`${title}, first rows shown`, time("element", preview), time("budget", 200), 1);
      yield within(`${title}, report shown`, time("element", total), time("Node", 1000 * node.first), 1.25);
    }
  },
};
