import { tabsight } from "../contender.js";
import type { ProfileJob } from "../contenders/tabsight.js";
import { type Suite, within } from "../suite.js";
import { orders } from "../tables/orders.js";
import { tableFile } from "../tables/table-file.js";

const FEATURES: [work: string, job: Omit<ProfileJob, "path">][] = [
  ["Budget quick", { options: { budget: "quick" } }],
  ["Budget deep", { options: { budget: "deep" } }],
  ["With a target", { options: { target: "status" } }],
  ["With redact", { options: { redact: true } }],
  ["On the calling thread", { options: { workers: 0 } }],
  ["Rendering JSON", { only: "json" }],
  ["Rendering Markdown", { only: "markdown" }],
  ["Rendering a digest", { only: "digest" }],
  ["Rendering HTML", { only: "html" }],
];

export const features: Suite = {
  name: "features",
  title: "Options and outputs, on the mixed CSV",
  async *run(bench) {
    const path = await tableFile(orders(bench.rows(1e6)));
    const standard = { ...(await bench.time(tabsight, { path, options: { budget: "standard" } })), label: "standard" };
    for (const [work, job] of FEATURES) yield within(work, await bench.time(tabsight, { path, ...job }), standard);
  },
};
