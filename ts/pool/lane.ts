import { type Remote, transfer, wrap } from "comlink";
import { platform } from "#platform";
import type { WorkerHandle } from "../platform/platform.js";
import { movableBuffers, withOwnBuffers } from "./blocks.js";
import { compileModule } from "./compile-module.js";
import type { KernelCall, KernelOutcome } from "./kernel.js";
import type { KernelHost } from "./kernel-host.js";
import { yieldIfDue } from "./yield-if-due.js";

/** Somewhere that runs kernels, one batch at a time. It rejects only if it is lost for good. */
export interface Lane {
  readonly isLost: boolean;
  run(calls: KernelCall[]): Promise<KernelOutcome[]>;
  end(): void;
}

/** The modules that these calls need and that the lane has not been given. */
async function newModules(calls: KernelCall[], given: Set<string>): Promise<[string, WebAssembly.Module][]> {
  const modules: [string, WebAssembly.Module][] = [];
  for (const { module } of calls) {
    if (given.has(module)) continue;
    modules.push([module, await compileModule(module)]);
    given.add(module);
  }
  return modules;
}

export function callingThreadLane(): Lane {
  let host: KernelHost | undefined;
  const given = new Set<string>();
  return {
    isLost: false,
    async run(calls) {
      await yieldIfDue();
      // Loaded here, since a page that uses workers never needs it.
      host ??= new (await import("./kernel-host.js")).KernelHost(platform.readLazyBytes);
      return host.run(calls, await newModules(calls, given));
    },
    end() {},
  };
}

export function workerLane(): Lane {
  const given = new Set<string>();
  let lost: Error | undefined;
  let rejectRun: ((error: Error) => void) | undefined;
  // Comlink never settles a call to a dead worker.
  const lose = (error: Error): void => {
    lost ??= error;
    rejectRun?.(lost);
  };
  const started = platform
    .startWorker(lose)
    .then((worker): [WorkerHandle, Remote<KernelHost["run"]>] => [worker, wrap(worker.endpoint)]);
  started.catch(lose);

  async function post(calls: KernelCall[]): Promise<KernelOutcome[]> {
    const [[worker, remote], modules] = await Promise.all([started, newModules(calls, given)]);
    const message = await withOwnBuffers(calls, platform.nextTask);
    worker.keepAlive(true);
    try {
      return await remote(transfer(message, movableBuffers(message)), modules);
    } finally {
      worker.keepAlive(false);
    }
  }

  return {
    get isLost() {
      return lost !== undefined;
    },
    run: (calls) =>
      new Promise((resolve, reject) => {
        rejectRun = reject;
        if (lost) reject(lost);
        else post(calls).then(resolve, reject);
      }),
    end() {
      lose(new Error("The worker was ended."));
      started.then(([worker]) => worker.end()).catch(() => {});
    },
  };
}
