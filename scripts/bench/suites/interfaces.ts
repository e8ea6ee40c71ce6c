import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Bench } from "../bench.js";
import { type Contender, inChromium, inNode } from "../contender.js";
import type { TaskJob } from "../contenders/tasks.js";
import { medianTime, secondsOfCommand } from "../process-time.js";
import { type Result, type Suite, within } from "../suite.js";
import { orders } from "../tables/orders.js";
import { tableFile } from "../tables/table-file.js";

const library: Contender<TaskJob> = inNode("library", "task.ts");
const page: Contender<TaskJob> = inChromium("page", "task-page.ts");

async function* timeTasks(bench: Bench, size: string, path: string, folder: string): AsyncIterable<Result> {
  const checksPath = join(folder, "checks.json");
  secondsOfCommand(["suggest", path, "-o", checksPath]);
  const checks = JSON.parse(readFileSync(checksPath, "utf8"));
  const tasks: [work: string, task: TaskJob["task"], args: string[]][] = [
    ["Profile to HTML", "html", [path, "-o", join(folder, "report.html")]],
    ["Clean to CSV", "csv", ["clean", path, "-o", join(folder, "clean.csv")]],
    ["Clean to Parquet", "parquet", ["clean", path, "-o", join(folder, "clean.parquet")]],
    ["Compare", "compare", ["compare", path, path]],
    ["Check", "check", ["check", path, "--checks", checksPath]],
  ];
  for (const [work, task, args] of tasks) {
    const [byLibrary, byCommand, byPage]: number[][] = [[], [], []];
    const request = { job: { path, task, checks }, calls: 1 };
    for (let round = 0; round < bench.warmCalls; round++) {
      byLibrary.push(...(await library.run(request)).seconds);
      byCommand.push(secondsOfCommand(args));
      byPage.push(...(await page.run(request)).seconds);
    }
    const yardstick = medianTime(library.label, byLibrary);
    yield within(`${work}, ${size}: the command`, medianTime("command", byCommand), yardstick);
    yield within(`${work}, ${size}: a page`, medianTime(page.label, byPage), yardstick);
  }
}

export const interfaces: Suite = {
  name: "interfaces",
  title: "A first call through each interface, on the mixed CSV",
  async *run(bench) {
    const folder = mkdtempSync(join(tmpdir(), "tabsight-bench-"));
    try {
      yield* timeTasks(bench, "1,000 rows", await tableFile(orders(1000)), folder);
      yield* timeTasks(bench, "1M rows", await tableFile(orders(bench.rows(1e6))), folder);
    } finally {
      rmSync(folder, { recursive: true });
    }
  },
};
