import { messageOf, TabsightError } from "../errors/tabsight-error.js";
import { readBlob } from "./browser-blobs.js";
import { gunzip } from "./browser-gunzip.js";
import { assets } from "./browser-inlined.js";
import { nextTask } from "./browser-next-task.js";
import type { Platform, WorkerHandle } from "./platform.js";

async function compileModule(name: string): Promise<WebAssembly.Module> {
  const bytes = await assets.wasm(name).catch((cause) => {
    throw notLoaded(`${name}.wasm`, cause);
  });
  try {
    return await WebAssembly.compile(bytes);
  } catch (cause) {
    const message =
      "This page may not run tabsight's WebAssembly. Add 'wasm-unsafe-eval' to script-src in its " +
      `Content-Security-Policy, and use a current browser. The browser said: ${messageOf(cause)}`;
    throw new TabsightError("WASM_BLOCKED", message, { cause });
  }
}

function notLoaded(part: string, cause: unknown): TabsightError {
  if (cause instanceof TabsightError) return cause;
  const message = `Could not load tabsight's ${part}: ${messageOf(cause)}. Check the connection and try again.`;
  return new TabsightError("READ_FAILED", message, { cause });
}

function workerBlocked(url: string, cause: unknown): TabsightError {
  const allow = url.startsWith("blob:") ? "Add blob: to" : `Serve ${url} from the page's origin and allow it in`;
  const message =
    `This page could not start a worker. ${allow} worker-src in its Content-Security-Policy, ` +
    "or set `workers` to 0.";
  return new TabsightError("WORKER_BLOCKED", message, { option: "workers", cause });
}

async function startWorker(onLost: (error: TabsightError) => void): Promise<WorkerHandle> {
  const url = await assets.workerUrl().catch((cause) => {
    throw notLoaded("worker", cause);
  });
  let worker: Worker;
  try {
    worker = new Worker(url, { name: "tabsight" });
  } catch (cause) {
    throw workerBlocked(url, cause);
  }
  worker.addEventListener("error", (event) => {
    event.preventDefault();
    // A worker that never started fires a bare event, with no message.
    if (!event.message) return onLost(workerBlocked(url, event));
    const message = `A worker failed: ${event.message}. Try again, or set \`workers\` to 0.`;
    onLost(new TabsightError("WORKER_DIED", message, { cause: event }));
  });
  return { endpoint: worker, keepAlive() {}, end: () => worker.terminate() };
}

export const platform: Platform = {
  cores: () => navigator.hardwareConcurrency || 1,
  // Any row loop on the page's own thread would make it stutter.
  workersFromBytes: 0,
  compileModule,
  startWorker,
  readLazyBytes: readBlob,
  gunzip,
  nextTask,
  async openFile(path) {
    const message = `A page cannot open the path ${path}. Pass a File or a Blob, or a URL object to fetch.`;
    throw new TabsightError("INVALID_SOURCE", message);
  },
};
