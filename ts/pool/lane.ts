import { type Remote, transfer, wrap } from "comlink";
import { platform } from "#platform";
import type { WorkerHandle } from "../platform/platform.js";
import { compileModule } from "./compile-module.js";
import type { KernelCall, KernelOutcome } from "./kernel.js";
import type { KernelHost, NamedModules } from "./kernel-host.js";
import type { RunBatch } from "./serve-kernels.js";
import { loadTray } from "./tray.js";
import { yieldIfDue } from "./yield-if-due.js";

/** Somewhere that runs batches of kernels. It rejects only if it is lost for good. */
export interface Lane {
  readonly isLost: boolean;
  run(calls: KernelCall[]): Promise<KernelOutcome[]>;
  end(): void;
}

/** A larger tray is for a rare task, and is not worth the memory that it would hold. */
const MOST_KEPT_TRAY_BYTES = 256 * 2 ** 20;

const modulesOf = (calls: KernelCall[]): Promise<NamedModules> =>
  Promise.all([...new Set(calls.map(({ module }) => module))].map(async (name) => [name, await compileModule(name)]));

export function callingThreadLane(): Lane {
  let host: KernelHost | undefined;
  return {
    isLost: false,
    async run(calls) {
      await yieldIfDue();
      // Loaded here, since a page that uses workers never needs it.
      host ??= new (await import("./kernel-host.js")).KernelHost(platform.readLazyBytes);
      return host.run(calls, await modulesOf(calls));
    },
    end() {},
  };
}

export function workerLane(): Lane {
  const givenModules = new Set<string>();
  const spareTrays: ArrayBuffer[] = [];
  // Comlink never settles a call to a dead worker.
  const rejections = new Set<(error: Error) => void>();
  let lost: Error | undefined;
  const lose = (error: Error): void => {
    lost ??= error;
    spareTrays.length = 0;
    for (const reject of rejections) reject(lost);
  };
  const started = platform
    .startWorker(lose)
    .then((worker): [WorkerHandle, Remote<RunBatch>] => [worker, wrap(worker.endpoint)]);
  started.catch(lose);
  let unanswered = 0;

  async function post(calls: KernelCall[]): Promise<KernelOutcome[]> {
    const [[worker, remote], modules] = await Promise.all([started, modulesOf(calls)]);
    const batch = await loadTray(calls, spareTrays);
    const newModules = modules.filter(([name]) => !givenModules.has(name));
    for (const [name] of newModules) givenModules.add(name);
    if (unanswered++ === 0) worker.keepAlive(true);
    try {
      const { message: outcomes, tray } = await remote(transfer(batch, [batch.tray]), newModules);
      if (tray.byteLength <= MOST_KEPT_TRAY_BYTES) spareTrays.push(tray);
      return outcomes;
    } finally {
      if (--unanswered === 0) worker.keepAlive(false);
    }
  }

  return {
    get isLost() {
      return lost !== undefined;
    },
    run: (calls) =>
      new Promise((resolve, reject) => {
        if (lost) return reject(lost);
        rejections.add(reject);
        post(calls)
          .then(resolve, reject)
          .finally(() => rejections.delete(reject));
      }),
    end() {
      lose(new Error("The worker was ended."));
      started.then(([worker]) => worker.end()).catch(() => {});
    },
  };
}
