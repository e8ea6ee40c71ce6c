import { platform } from "#platform";
import { TabsightError } from "../errors/tabsight-error.js";
import { compileModule } from "./compile-module.js";
import type { Kernel } from "./kernel.js";
import { callingThreadPool, type JobQueue, workerPool } from "./pool.js";
import { yieldIfDue } from "./yield-if-due.js";

/** More workers than this add memory and little speed. */
const MOST_DEFAULT_WORKERS = 8;

/** One call's access to the kernels. Start every job that you can at once: the pool batches and spreads them. */
export class Runner {
  readonly #signal?: AbortSignal;
  readonly #callingThread: JobQueue = { jobs: [], width: 1 };
  readonly #workers: JobQueue;
  #usesWorkers = false;
  #ended?: TabsightError;

  constructor(workers?: number, signal?: AbortSignal) {
    this.#signal = signal;
    this.#workers = { jobs: [], width: workers ?? Math.min(MOST_DEFAULT_WORKERS, platform.cores()) };
    // A failure surfaces in the first job that needs the module.
    compileModule("core").catch(() => {});
    this.expect(workers === undefined ? 0 : Infinity);
  }

  /** How many jobs run at once. It may shape the cutting of work, but never a result. */
  get width(): number {
    return this.#usesWorkers ? this.#workers.width : 1;
  }

  /** Says how many bytes the coming work covers. In Node, a small table is done before a worker has started. */
  expect(bytes: number): void {
    if (this.#usesWorkers || this.#workers.width === 0 || bytes < platform.workersFromBytes) return;
    this.#usesWorkers = true;
    workerPool.warm(this.#workers.width);
  }

  /** Runs a kernel. The input's buffers are read, never detached or changed. */
  run<Input extends object, Output>({ module, name }: Kernel<Input, Output>, input: Input): Promise<Output> {
    return new Promise<Output>((resolve, reject) => {
      if (this.#ended) return reject(this.#ended);
      const job = { call: { module, name, input }, resolve: resolve as (output: unknown) => void, reject };
      if (this.#usesWorkers) workerPool.submit(this.#workers, job);
      else callingThreadPool.submit(this.#callingThread, job);
    });
  }

  /** Await this in a planner's long loops. It yields every 10 ms or so, and throws once the call has ended. */
  async pause(): Promise<void> {
    await yieldIfDue();
    if (this.#ended) throw this.#ended;
  }

  /** `Promise.all` over work whose start is long enough to need pauses between the items. */
  async map<Item, Result>(items: readonly Item[], start: (item: Item) => Promise<Result>): Promise<Result[]> {
    const started: Promise<Result>[] = [];
    for (const item of items) {
      const result = start(item);
      // Or a failure during a pause would count as unhandled.
      result.catch(() => {});
      started.push(result);
      await this.pause();
    }
    return Promise.all(started);
  }

  /** Runs a whole call. It rejects as soon as the signal fires, and leaves no job behind either way. */
  async complete<Result>(work: () => Promise<Result>): Promise<Result> {
    const signal = this.#signal;
    const cancelled = (): TabsightError =>
      new TabsightError("ABORTED", "The call was cancelled by its signal.", { cause: signal?.reason });
    let onAbort = (): void => {};
    try {
      if (signal?.aborted) throw cancelled();
      return await new Promise<Result>((resolve, reject) => {
        onAbort = () => reject(cancelled());
        signal?.addEventListener("abort", onAbort);
        work().then(resolve, reject);
      });
    } finally {
      signal?.removeEventListener("abort", onAbort);
      this.#ended = new TabsightError("ABORTED", "The call that this work belongs to has ended.");
      workerPool.cancel(this.#workers, this.#ended);
      callingThreadPool.cancel(this.#callingThread, this.#ended);
    }
  }
}
