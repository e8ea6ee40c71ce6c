import { asTabsightError, TabsightError } from "../errors/tabsight-error.js";
import { byteWeight } from "./blocks.js";
import type { KernelCall, KernelOutcome } from "./kernel.js";
import { callingThreadLane, type Lane, workerLane } from "./lane.js";

export interface Job {
  call: KernelCall;
  resolve(output: unknown): void;
  reject(error: TabsightError): void;
}

/** One call's place in a pool: its waiting jobs, and how many lanes it may use. */
export interface JobQueue {
  readonly jobs: Job[];
  readonly width: number;
}

interface Slot {
  lane?: Lane;
  /** The call whose batches the lane holds. It holds no other's, so that a cancel harms no one else. */
  running?: JobQueue;
  batches: number;
}

/** Idle lanes are ended after this, which gives their wasm memory back. */
const IDLE_MILLISECONDS = 10_000;
/** Small jobs travel together, since a message costs more than a small kernel. */
const BATCH_BYTES = 512 * 1024;
const MOST_BATCHED = 64;

/** Lanes that all calls share. Calls take turns, so a small one never waits behind the whole of a large one. */
class Pool {
  readonly #startLane: () => Lane;
  readonly #looksAhead: boolean;
  readonly #slots: Slot[] = [];
  readonly #waiting = new Set<JobQueue>();
  #idleTimer?: ReturnType<typeof setTimeout>;
  #isDispatchDue = false;

  constructor(startLane: () => Lane, looksAhead: boolean) {
    this.#startLane = startLane;
    this.#looksAhead = looksAhead;
  }

  /** Starts lanes ahead of the work, so that their start-up overlaps the caller's own. */
  warm(width: number): void {
    for (let position = 0; position < width; position++) this.#laneOf(this.#slot(position));
    this.#restartIdleTimer();
  }

  submit(queue: JobQueue, job: Job): void {
    queue.jobs.push(job);
    this.#waiting.add(queue);
    if (this.#isDispatchDue) return;
    this.#isDispatchDue = true;
    // After the caller's loop has queued the rest, so that batches can be sized.
    queueMicrotask(() => this.#dispatch());
  }

  /** Drops a queue's jobs. A busy worker hears no message, so one that is running them is ended. */
  cancel(queue: JobQueue, error: TabsightError): void {
    this.#waiting.delete(queue);
    for (const job of queue.jobs.splice(0)) job.reject(error);
    for (const slot of this.#slots) if (slot.running === queue) slot.lane?.end();
  }

  endIdleLanes(): void {
    for (const slot of this.#slots.filter(({ running }) => !running)) {
      slot.lane?.end();
      slot.lane = undefined;
    }
  }

  #slot(position: number): Slot {
    this.#slots[position] ??= { batches: 0 };
    return this.#slots[position];
  }

  #laneOf(slot: Slot): Lane {
    if (!slot.lane || slot.lane.isLost) slot.lane = this.#startLane();
    return slot.lane;
  }

  #dispatch(): void {
    this.#isDispatchDue = false;
    for (const queue of [...this.#waiting]) this.#offer(queue, ({ batches }) => batches === 0);
    // With its next batch at hand, a worker need not wait for this thread. The last jobs go to whichever is free first.
    const [only, other] = this.#waiting;
    if (only && !other && this.#looksAhead) {
      this.#offer(only, ({ running, batches }) => running === only && batches === 1 && only.jobs.length >= only.width);
    }
  }

  #offer(queue: JobQueue, accepts: (slot: Slot) => boolean): void {
    for (let position = 0; position < queue.width && queue.jobs.length > 0; position++) {
      const slot = this.#slot(position);
      if (!accepts(slot)) continue;
      void this.#run(slot, queue, takeBatch(queue));
      this.#waiting.delete(queue);
      if (queue.jobs.length > 0) this.#waiting.add(queue);
    }
  }

  async #run(slot: Slot, queue: JobQueue, batch: Job[]): Promise<void> {
    slot.running = queue;
    slot.batches++;
    const lane = this.#laneOf(slot);
    let outcomes: KernelOutcome[];
    try {
      outcomes = await lane.run(batch.map(({ call }) => call));
    } catch (error) {
      const { code, message } = asTabsightError(error);
      outcomes = batch.map(() => ({ code, message }));
      lane.end();
    }
    if (--slot.batches === 0) slot.running = undefined;
    this.#dispatch();
    if (this.#waiting.size === 0) this.#restartIdleTimer();
    for (const [position, outcome] of outcomes.entries()) {
      if ("code" in outcome) batch[position].reject(new TabsightError(outcome.code, outcome.message));
      else batch[position].resolve(outcome.output);
    }
  }

  #restartIdleTimer(): void {
    clearTimeout(this.#idleTimer);
    this.#idleTimer = setTimeout(() => this.endIdleLanes(), IDLE_MILLISECONDS);
    this.#idleTimer.unref?.();
  }
}

/** Takes a small share of what waits, so that batches shrink towards the end and the lanes finish together. */
function takeBatch({ jobs, width }: JobQueue): Job[] {
  const most = Math.min(MOST_BATCHED, Math.ceil(jobs.length / (16 * width)));
  let count = 1;
  for (let bytes = 0; count < most; count++) {
    bytes += byteWeight(jobs[count - 1].call.input);
    if (bytes > BATCH_BYTES) break;
  }
  return jobs.splice(0, count);
}

export const workerPool: Pool = new Pool(workerLane, true);
export const callingThreadPool: Pool = new Pool(callingThreadLane, false);

/** Ends the idle workers now and gives their memory back. The next call starts new ones. */
export function releaseWorkers(): void {
  workerPool.endIdleLanes();
  callingThreadPool.endIdleLanes();
}
