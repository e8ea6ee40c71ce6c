import { asTabsightError, type TabsightError } from "../../errors/tabsight-error.js";
import type { ProfileOptions, Source, Table } from "../../index.js";
import type { ReadOptions } from "../../read/read-options.js";
import type { ColumnCard, Report } from "../../report/report.js";
import type { Progress } from "../../table/source-options.js";
import { firstRows } from "./first-rows.js";
import { type Engine, loadEngine } from "./load-engine.js";
import { pageLimits } from "./page-limits.js";

/** What is known while the work goes on. */
export interface Underway extends Pick<Progress, "stage" | "fraction"> {
  cards: ColumnCard[];
  rowCount?: number;
  /** A report on the file's first lines. */
  head?: Report;
}

export type SessionState =
  | { phase: "working"; underway: Underway }
  | { phase: "done"; report: Report }
  | { phase: "failed"; error: TabsightError }
  | { phase: "cancelled" };

/** Reading's part of the progress bar. */
const READ_SHARE = 0.4;

/** One source in the element: its table, the settings that the user has changed, and how far its profile has come. */
export class Session {
  readonly source: Source | Promise<Source>;
  state: SessionState = { phase: "working", underway: { stage: "read", fraction: 0, cards: [] } };
  /** The source, once a promise of one has settled. */
  settled?: Source;
  options: ProfileOptions;
  /** The controls keep to it while the next report is made, or fails. */
  lastReport?: Report;
  readonly #onChange: (state: SessionState) => void;
  #run = new AbortController();
  #engine?: Engine;
  #table?: Promise<Table>;

  constructor(source: Source | Promise<Source>, options: ProfileOptions, onChange: (state: SessionState) => void) {
    this.source = source;
    this.options = { ...options, limits: { ...pageLimits(), ...options.limits } };
    this.#onChange = onChange;
  }

  get name(): string | undefined {
    return this.settled instanceof File ? this.settled.name : undefined;
  }

  /** A stream gives its bytes only once. */
  get canReread(): boolean {
    return !(this.settled instanceof Response || this.settled instanceof ReadableStream);
  }

  /** Fires when the results so far are no longer wanted. */
  get signal(): AbortSignal {
    return this.#run.signal;
  }

  async start(): Promise<void> {
    this.#run.abort();
    this.#run = new AbortController();
    const signal = AbortSignal.any([this.#run.signal, this.options.signal].filter((given) => !!given));
    const run = this.#run;
    const enter = (state: SessionState): void => {
      if (!run.signal.aborted) this.#enter(state);
    };
    let underway: Underway = { stage: "read", fraction: 0, cards: [] };
    const advance = (news: Partial<Underway>): void => {
      underway = { ...underway, ...news };
      if (this.state.phase === "working") enter({ phase: "working", underway });
    };
    const follow = (from: number, to: number) => (progress: Progress) => {
      const cards = progress.cards ? [...underway.cards, ...progress.cards] : underway.cards;
      const overall = { ...progress, fraction: from + progress.fraction * (to - from) };
      if (progress.stage === "done" && to < 1) return;
      advance({ stage: progress.stage, fraction: overall.fraction, cards });
      this.options.onProgress?.(overall);
    };

    enter({ phase: "working", underway });
    try {
      const [engine, source] = await Promise.all([loadEngine(), this.source]);
      [this.#engine, this.settled] = [engine, source];
      const { read, ...options } = this.options;
      if (!this.#table) advance({ head: await firstRows(engine, source, { read, workers: options.workers, signal }) });
      if (run.signal.aborted) return;
      const table = await this.table(follow(0, READ_SHARE), signal);
      advance({ rowCount: table.rowCount });
      const report = await engine.profile(table, { ...options, signal, onProgress: follow(READ_SHARE, 1) });
      this.lastReport = report;
      enter({ phase: "done", report });
    } catch (thrown) {
      const error = asTabsightError(thrown);
      enter(error.code === "ABORTED" ? { phase: "cancelled" } : { phase: "failed", error });
    }
  }

  /** The table, read again if it was released. */
  table(onProgress?: (progress: Progress) => void, signal = this.signal): Promise<Table> {
    const { read, limits, workers } = this.options;
    if (this.#table) return this.#table;
    const opening = (this.#engine as Engine).openTable(this.settled as Source, {
      read,
      limits,
      workers,
      signal,
      onProgress,
    });
    opening.catch(() => {
      if (this.#table === opening) this.#table = undefined;
    });
    this.#table = opening;
    return opening;
  }

  changeRead(change: ReadOptions): void {
    // The columns may now have other names, so the target is let go.
    this.options = { ...this.options, read: { ...this.options.read, ...change }, target: undefined };
    this.#closeTable();
    void this.start();
  }

  changeTarget(target?: string): void {
    this.options = { ...this.options, target };
    void this.start();
  }

  cancel(): void {
    this.release();
    this.#enter({ phase: "cancelled" });
  }

  /** Stops all work and gives its memory back. A finished report stays. */
  release(): void {
    this.#run.abort();
    this.#run = new AbortController();
    this.#closeTable();
    // After the pool has seen the cancelled jobs end.
    setTimeout(() => this.#engine?.releaseWorkers());
  }

  #enter(state: SessionState): void {
    this.state = state;
    this.#onChange(state);
  }

  #closeTable(): void {
    this.#table?.then((table) => table.close()).catch(() => {});
    this.#table = undefined;
  }
}
