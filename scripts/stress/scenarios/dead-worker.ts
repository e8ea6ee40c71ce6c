import type { Worker } from "node:worker_threads";
import { type Progress, profile } from "../../../ts/index.js";
import { after, nextCallCheck, outcomeOf, unlessOneOf } from "../outcome.js";
import { sampleFile } from "../sample-table.js";
import type { Scenario } from "../scenario.js";

const STAGES = ["read", "index", "detect"] as const;

export const deadWorker: Scenario = {
  name: "dead-worker",
  title: "A worker killed in any stage gives a typed error or the whole report",
  async *run({ quick, folder }) {
    const living = new Set<Worker>();
    process.on("worker", (worker) => {
      living.add(worker);
      worker.once("exit", () => living.delete(worker));
    });
    const path = await sampleFile(folder, quick ? 10_000 : 200_000);
    const nextCall = await nextCallCheck();
    const whole = await outcomeOf(profile(path, { workers: 2 }));

    for (const stage of STAGES) {
      for (const victims of [1, 2]) {
        for (const delay of quick ? [0] : [0, 2, 10, 30]) {
          let killed: Promise<unknown> | undefined;
          const kill = (): Promise<unknown> => Promise.all([...living].slice(0, victims).map((one) => one.terminate()));
          const onProgress = (progress: Progress): void => {
            if (progress.stage === stage) killed ??= new Promise((resolve) => setTimeout(resolve, delay)).then(kill);
          };
          const outcome = await outcomeOf(profile(path, { workers: 2, onProgress }));
          const what = `${victims} killed ${delay} ms into ${stage}`;
          if (!killed) yield `${what}: the stage was never reported`;
          await killed;
          yield* after(what, unlessOneOf(outcome, ["WORKER_DIED"], whole) ?? (await nextCall()));
        }
      }
    }
  },
};
