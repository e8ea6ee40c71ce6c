import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { setImmediate } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import nodeEndpoint from "comlink/dist/esm/node-adapter.mjs";
import { messageOf, TabsightError } from "../errors/tabsight-error.js";
import { openFile, readLazyBytes } from "./node-files.js";
import { gunzip } from "./node-gunzip.js";
import type { Platform, WorkerHandle } from "./platform.js";

// This file and its bundle both lie two folders below the package's root.
const packageRoot = new URL("../../", import.meta.url);

async function startWorker(onLost: (error: TabsightError) => void): Promise<WorkerHandle> {
  // The caller's flags, such as --input-type or a loader, are for its own code.
  const worker = new Worker(new URL("dist/node/worker.cjs", packageRoot), { execArgv: [] });
  const died = (how: string, cause?: unknown): void =>
    onLost(new TabsightError("WORKER_DIED", `A worker ${how}. Try again, or set \`workers\` to 0.`, { cause }));
  worker.on("error", (error) => died(`failed: ${messageOf(error)}`, error));
  worker.on("exit", (code) => died(`exited with code ${code}`));
  const endpoint = nodeEndpoint(worker);
  // Node refs a worker when its first message listener is added, which happens after this returns.
  worker.on("message", () => {});
  worker.unref();
  return {
    endpoint,
    keepAlive: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
    end: () => void worker.terminate(),
  };
}

export const platform: Platform = {
  cores: availableParallelism,
  workersFromBytes: 4 * 2 ** 20,
  compileModule: async (name) => new WebAssembly.Module(readFileSync(new URL(`wasm/${name}.wasm`, packageRoot))),
  startWorker,
  readLazyBytes,
  gunzip,
  nextTask: () => setImmediate(),
  openFile,
};
