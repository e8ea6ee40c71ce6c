import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { planClean } from "../../../ts/clean/clean.js";
import type { CleanOptions } from "../../../ts/clean/clean-options.js";
import { showCount } from "../../../ts/detect/wording.js";
import { type Bench, race } from "../bench.js";
import { parityText } from "../clean-parity.js";
import { type Contender, inNode, inPython } from "../contender.js";
import type { CleanJob } from "../contenders/tabsight-clean.js";
import { type Result, type Suite, within } from "../suite.js";
import { dirtyOrders } from "../tables/dirty-orders.js";
import { tableFile } from "../tables/table-file.js";

const tabsight = inNode<CleanJob>("tabsight", "tabsight-clean.ts");
const freshData = inPython<CleanJob>("FreshData", "clean_freshdata.py");
const PEERS: [peer: Contender<CleanJob>, goal?: number][] = [
  [freshData, 10],
  [inPython("pandas", "clean_pandas.py")],
  [inPython("Polars", "clean_polars.py"), 1],
];

const SIZES = [1e4, 1e5, 1e6];
const JUDGED_SIZE = 1e6;

const SWITCHES = [
  "renameColumns",
  "trim",
  "missingValues",
  "dropEmptyColumns",
  "dropEmptyRows",
  "cast",
  "dropDuplicates",
];
const only = (...steps: string[]): CleanOptions =>
  Object.fromEntries(SWITCHES.map((step) => [step, steps.includes(step)]));
const TEXT_STEPS = ["trim", "missingValues"];

/** Each has the steps that it needs before it, and no others. */
const STEPS: [work: string, options: CleanOptions][] = [
  ["Rename", only("renameColumns")],
  ["Trim", only("trim")],
  ["Missing values", only(...TEXT_STEPS)],
  ["Drop empty", only("dropEmptyColumns", "dropEmptyRows")],
  ["Cast", only(...TEXT_STEPS, "cast")],
  ["Drop duplicates", only("dropDuplicates")],
  ["Impute", { ...only(...TEXT_STEPS, "cast"), impute: "auto" }],
  ["Clip outliers", { ...only(...TEXT_STEPS, "cast"), outliers: "clip" }],
  ["Every step", { ...only(...SWITCHES), impute: "auto", outliers: "clip" }],
];

/** A race with each peer, and a comparison of the tables that the two made. */
async function* races(bench: Bench, work: string, job: CleanJob, isJudged = false): AsyncIterable<Result> {
  const folder = mkdtempSync(join(tmpdir(), "tabsight-"));
  async function resultOf(contender: Contender<CleanJob>): Promise<string> {
    const saveAs = join(folder, `${contender.label}.parquet`);
    await bench.time(contender, { ...job, saveAs }, 0);
    return saveAs;
  }
  try {
    for (const [peer, goal] of PEERS) {
      const result = race(
        work,
        await bench.time(tabsight, job),
        await bench.time(peer, job),
        isJudged ? goal : undefined,
      );
      yield { ...result, note: `${result.note}; ${await parityText(await resultOf(tabsight), await resultOf(peer))}` };
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function stageTimings({ path, options }: CleanJob): Promise<string> {
  await planClean(path, options);
  const { timings = {} } = await planClean(path, { ...options, timings: true });
  return `in ms: ${Object.entries(timings)
    .map(([stage, seconds]) => `${stage} ${Math.round(seconds * 1000)}`)
    .join(", ")}`;
}

export const cleaning: Suite = {
  name: "clean",
  title: "Cleaning",
  async *run(bench) {
    for (const rows of SIZES) {
      const job = { path: await tableFile(dirtyOrders(bench.rows(rows))), options: only(...SWITCHES) };
      const [work, isJudged] = [`${showCount(rows)} dirty rows, CSV`, rows === JUDGED_SIZE];
      yield* races(bench, work, job, isJudged);
      const ours = await bench.time(tabsight, job);
      for (const [peer] of PEERS) {
        const goal = isJudged && peer === freshData ? 1 : undefined;
        yield within(`${work}: growth of peak memory`, ours.growth, (await bench.time(peer, job)).growth, goal);
      }
      const reading = { ...(await bench.time(tabsight, { ...job, options: only() })), label: "every step off" };
      yield { ...within(`${work}: stages`, ours, reading), note: await stageTimings(job) };
    }
  },
};

export const cleaningSteps: Suite = {
  name: "clean-steps",
  title: "Cleaning, step by step",
  optIn: true,
  async *run(bench) {
    for (const rows of SIZES) {
      const path = await tableFile(dirtyOrders(bench.rows(rows)));
      for (const [step, options] of STEPS) yield* races(bench, `${step}, ${showCount(rows)} rows`, { path, options });
    }
  },
};
