import { join } from "node:path";
import { max, median } from "d3-array";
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
async function pickInPage(path: string, pickingMilliseconds: number): Promise<Felt> {
  const browser = await launchChromium();
  const server = await serveStatic({ folder: join(root, "dist/browser"), pages: { "/index.html": PAGE } });
  try {
    const page = await browser.newPage();
    await page.goto(server.origin);
    const [picker] = await Promise.all([page.waitForEvent("filechooser"), page.click("input")]);
    await page.waitForTimeout(pickingMilliseconds);
    await picker.setFiles(path);
    const felt: Felt = await page.evaluate("felt");
    if (felt.refusal) throw new Error(`The page refused ${path}: ${felt.refusal}.`);
    return felt;
  } finally {
    await browser.close();
    server.close();
  }
}

const time = (label: string, milliseconds = Number.NaN): Figure => ({
  label,
  value: milliseconds / 1000,
  unit: "seconds",
});

export const inPage: Suite = {
  name: "page",
  title: "In a page",
  async *run(bench) {
    for (const [title, rows] of [
      ["200 MB CSV", 1e6],
      ["1 GB CSV", 5.2e6],
    ] as const) {
      const path = await tableFile(orders(bench.rows(rows)));
      const [picked, sudden, inNode]: [Felt[], Felt[], number[]] = [[], [], []];
      for (let round = 0; round < bench.warmCalls; round++) {
        picked.push(await pickInPage(path, PICKING_MILLISECONDS));
        sudden.push(await pickInPage(path, 0));
        inNode.push(1000 * (await tabsight.run({ job: { path }, calls: 1 })).seconds[0]);
      }
      const node = time("Node", median(inNode));
      const worst = (key: "longestStall" | "preview"): Figure =>
        time(
          "element",
          max(picked, (felt) => felt[key]),
        );
      const usual = (rounds: Felt[]): Figure =>
        time(
          "element",
          median(rounds, ({ total }) => total),
        );
      yield within(`${title}, longest stall`, worst("longestStall"), time("budget", 50), 1);
      yield within(`${title}, first rows shown`, worst("preview"), time("budget", 200), 1);
      yield within(`${title}, report shown`, usual(picked), node, 1.25);
      yield within(`${title}, report shown, with no time to prepare`, usual(sudden), node);
    }
  },
};
