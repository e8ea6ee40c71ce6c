import type { CheckReport, Checks } from "../../checks/checks.js";
import { asTabsightError, type TabsightError } from "../../errors/tabsight-error.js";
import type { ProfileOptions, Source, Table } from "../../index.js";
import { nextTask } from "../../platform/browser-next-task.js";
import type { ReadOptions } from "../../read/read-options.js";
import type { ColumnCard, Report } from "../../report/report.js";
import type { Progress, SourceOptions } from "../../table/source-options.js";
import type { Result } from "../results/result.js";
import { type Arrangement, folderOf, isFileGroup, usualArrangement } from "./file-group.js";
import { firstRows } from "./first-rows.js";
import { type Engine, endRehearsal, loadEngine } from "./load-engine.js";
import { pageLimits } from "./page-limits.js";

export type ElementSource = Source | File[] | Promise<Source | File[]>;

/** What is known while the work goes on. */
export interface Underway extends Pick<Progress, "stage" | "fraction"> {
  cards: ColumnCard[];
  rowCount?: number;
  /** A report on the file's first lines. */
  head?: Report;
}

interface Outcome {
  result: Result;
  checked?: CheckReport;
}

export type SessionState =
  | ({ phase: "working" } & Underway)
  | ({ phase: "done" } & Outcome)
  | { phase: "failed"; error: TabsightError }
  | { phase: "cancelled" };

const STARTING: SessionState = { phase: "working", stage: "read", fraction: 0, cards: [] };

/** Reading's part of the progress bar. */
const READ_SHARE = 0.4;
/** Drawing takes a core from the workers, so progress within a stage is shown no more often than this. */
const REDRAW_MILLISECONDS = 250;

/** One source in the element: its table, the settings that the user has changed, and how far its profile has come. */
export class Session {
  state = STARTING;
  options: ProfileOptions;
  checks?: Checks;
  /** The controls keep to it while the next report is made, or fails. */
  lastReport?: Report;
  readonly #given: ElementSource;
  readonly #onChange: (state: SessionState) => void;
  #source?: Source | File[];
  #arrangement?: Arrangement;
  #skipsUnreadable = false;
  #run = new AbortController();
  #engine?: Engine;
  #table?: Promise<Table>;

  constructor(
    source: ElementSource,
    options: ProfileOptions,
    checks: Checks | undefined,
    onChange: (state: SessionState) => void,
  ) {
    this.#given = source;
    this.options = { ...options, limits: { ...pageLimits(), ...options.limits } };
    this.checks = checks;
    this.#onChange = onChange;
  }

  /** The source, where it is several files. */
  get files(): File[] | undefined {
    return isFileGroup(this.#source) ? this.#source : undefined;
  }

  get arrangement(): Arrangement | undefined {
    return this.files && (this.checks ? "parts" : (this.#arrangement ?? usualArrangement(this.files)));
  }

  get name(): string | undefined {
    return this.#source instanceof File ? this.#source.name : this.files && folderOf(this.files);
  }

  /** A stream gives its bytes only once. */
  get canReread(): boolean {
    return !(this.#source instanceof Response || this.#source instanceof ReadableStream);
  }

  /** Checks are about the file as they read it, which is how a server will read it too. */
  get canChangeRead(): boolean {
    return this.canReread && !this.checks;
  }

  /** Fires when the results so far are no longer wanted. */
  get signal(): AbortSignal {
    return this.#run.signal;
  }

  async start(): Promise<void> {
    endRehearsal();
    this.#stop();
    const run = this.signal;
    this.#enter(STARTING);
    const ending = await this.#work(run).then(
      (outcome): SessionState => ({ phase: "done", ...outcome }),
      (thrown): SessionState => {
        const error = asTabsightError(thrown);
        return error.code === "ABORTED" ? { phase: "cancelled" } : { phase: "failed", error };
      },
    );
    // Assembling a report and drawing it are each long enough for one task.
    await nextTask();
    if (!run.aborted) this.#enter(ending);
  }

  /** The table, read again if it was released. */
  table(onProgress?: (progress: Progress) => void, signal = this.signal): Promise<Table> {
    this.#table ??= this.#open({ signal, onProgress });
    const opening = this.#table;
    opening.catch(() => {
      if (this.#table === opening) this.#table = undefined;
    });
    return opening;
  }

  changeRead(change: ReadOptions): void {
    // The columns may now have other names, so the target is let go.
    this.options = { ...this.options, read: { ...this.options.read, ...change }, target: undefined };
    this.#readAgain();
  }

  changeTarget(target?: string): void {
    this.options = { ...this.options, target };
    void this.start();
  }

  changeArrangement(arrangement?: Arrangement): void {
    [this.#arrangement, this.lastReport] = [arrangement, undefined];
    this.changeRead({});
  }

  skipUnreadable(): void {
    this.#skipsUnreadable = true;
    this.#readAgain();
  }

  changeChecks(checks?: Checks): void {
    this.checks = checks;
    this.#readAgain();
  }

  /** Takes up work that `release` stopped. A stream's bytes are gone by then. */
  resume(): void {
    if (this.state.phase !== "working") return;
    if (this.canReread) void this.start();
    else this.cancel();
  }

  cancel(): void {
    this.release();
    this.#enter({ phase: "cancelled" });
  }

  /** Stops all work and gives its memory back. A finished report stays. */
  release(): void {
    this.#stop();
    this.#closeTable();
    // After the pool has seen the cancelled jobs end.
    setTimeout(() => this.#engine?.releaseWorkers());
  }

  /** Types and spellings that checks give by column are left to them: a misfit must fail a rule, and not the read. */
  get #read(): ReadOptions {
    const { types, missing, ...layout } = this.checks?.read ?? {};
    return { ...layout, ...this.options.read };
  }

  async #work(run: AbortSignal): Promise<Outcome> {
    const { read, signal: callersSignal, ...options } = this.options;
    const { limits, workers } = options;
    const signal = callersSignal ? AbortSignal.any([run, callersSignal]) : run;
    let redrawDue = 0;
    const unshownCards: ColumnCard[] = [];
    const advance = (news: Partial<Underway>): void => {
      const shown = this.state;
      if (run.aborted || shown.phase !== "working") return;
      unshownCards.push(...(news.cards ?? []));
      if (news.stage === shown.stage && performance.now() < redrawDue) return;
      redrawDue = performance.now() + REDRAW_MILLISECONDS;
      const cards = unshownCards.length > 0 ? shown.cards.concat(unshownCards.splice(0)) : shown.cards;
      this.#enter({ ...shown, ...news, cards });
    };
    const follow = (from: number, to: number) => (progress: Progress) => {
      if (progress.stage === "done" && to < 1) return;
      const fraction = from + progress.fraction * (to - from);
      advance({ stage: progress.stage, fraction, cards: progress.cards });
      options.onProgress?.({ ...progress, fraction });
    };

    const [engine, source] = await Promise.all([loadEngine(), this.#given]);
    [this.#engine, this.#source] = [engine, source];
    if (this.files && this.arrangement !== "parts") {
      const { examineFiles } = await import("./several-files.js");
      const all = { ...options, read, signal, onProgress: follow(0, 1) };
      return { result: await examineFiles(this.files, this.arrangement, all) };
    }
    const head = this.#table ? undefined : await firstRows(engine, source, { read: this.#read, workers, signal });
    advance({ head });
    run.throwIfAborted();
    const table = await this.table(follow(0, READ_SHARE), signal);
    advance({ rowCount: table.rowCount });
    const checked = this.checks && (await engine.check(table, this.checks, { read, limits, workers, signal }));
    this.lastReport = await engine.profile(table, { ...options, signal, onProgress: follow(READ_SHARE, 1) });
    return { result: this.lastReport, checked };
  }

  async #open(following: SourceOptions): Promise<Table> {
    const { limits, workers } = this.options;
    const options = { read: this.#read, limits, workers, ...following };
    const { openTable } = await loadEngine();
    if (!this.files) return openTable(this.#source as Source, options);
    return (await import("./several-files.js")).openParts(this.files, {
      ...options,
      skipUnreadable: this.#skipsUnreadable,
    });
  }

  #enter(state: SessionState): void {
    this.state = state;
    this.#onChange(state);
  }

  #stop(): void {
    this.#run.abort();
    this.#run = new AbortController();
  }

  #readAgain(): void {
    if (this.canReread) this.#closeTable();
    void this.start();
  }

  #closeTable(): void {
    this.#table?.then((table) => table.close()).catch(() => {});
    this.#table = undefined;
  }
}
