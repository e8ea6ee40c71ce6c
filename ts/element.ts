// `import "tabsight/element"` defines <tabsight-report>. On a server it defines nothing, and does no harm.
import { h, render } from "preact";
import type { TabsightError } from "./errors/tabsight-error.js";
import type { ProfileOptions, Source } from "./index.js";
import { assertReport } from "./report/assert-report.js";
import type { Report } from "./report/report.js";
import { App } from "./view/live/app.js";
import type { Intake } from "./view/live/drop-zone.js";
import { warmUp } from "./view/live/load-engine.js";
import { Session, type SessionState } from "./view/live/session.js";
import { styledRoot } from "./view/styles/styled-root.js";

const TAG = "tabsight-report";
const PROPERTIES = ["options", "source", "report"] as const;

declare global {
  interface HTMLElementTagNameMap {
    [TAG]: TabsightReportElement;
  }

  interface GlobalEventHandlersEventMap {
    "tabsight-report": CustomEvent<Report>;
    "tabsight-error": CustomEvent<TabsightError>;
  }
}

const Base: typeof HTMLElement = globalThis.HTMLElement ?? class {};

/** A drop zone that becomes the report of whatever it is given. */
export class TabsightReportElement extends Base {
  static readonly observedAttributes = ["no-picker"];

  readonly #root = styledRoot(this);
  readonly #intake: Intake = {
    expect: () => warmUp(this.#options.workers),
    take: ([file]) => {
      this.source = file;
    },
  };
  #options: ProfileOptions = {};
  #source?: Source | Promise<Source>;
  #session?: Session;
  #storedReport?: Report;
  #isStartDue = false;
  #isDrawDue = false;
  #isReleased = false;

  constructor() {
    super();
    // A property set before the element was defined would hide the accessor of the same name.
    for (const name of PROPERTIES.filter((name) => Object.hasOwn(this, name))) {
      const value = this[name];
      delete this[name];
      Object.assign(this, { [name]: value });
    }
  }

  /** Anything that `profile` takes, or a promise of it. After a drop, it is the user's file. */
  get source(): Source | Promise<Source> | undefined {
    return this.#source;
  }

  set source(source: Source | Promise<Source> | null | undefined) {
    if ((source ?? undefined) === this.#source) return;
    this.#source = source ?? undefined;
    this.#storedReport = undefined;
    this.#restart();
  }

  /** The options of `profile`. They apply from the next source on. */
  get options(): ProfileOptions {
    return this.#options;
  }

  set options(options: ProfileOptions | null | undefined) {
    this.#options = options ?? {};
  }

  /** The report on show. Setting it shows a stored one, and loads no wasm. */
  get report(): Report | undefined {
    const state = this.#session?.state;
    return state?.phase === "done" ? state.report : this.#storedReport;
  }

  set report(report: Report | null | undefined) {
    if ((report ?? undefined) === this.report) return;
    if (report) assertReport(report);
    this.#source = undefined;
    this.#storedReport = report ?? undefined;
    this.#restart();
  }

  connectedCallback(): void {
    if (this.#isReleased && this.#session?.state.phase === "working") void this.#session.start();
    this.#isReleased = false;
    this.#draw();
  }

  disconnectedCallback(): void {
    // A move within the page is a removal too, but the element is back before this runs.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#isReleased = true;
      this.#session?.release();
      render(null, this.#root);
    });
  }

  attributeChangedCallback(): void {
    this.#draw();
  }

  /** Starts once the caller's other assignments are made, whatever their order. */
  #restart(): void {
    this.#session?.release();
    this.#session = undefined;
    if (this.#isStartDue) return;
    this.#isStartDue = true;
    queueMicrotask(() => {
      this.#isStartDue = false;
      if (this.#source !== undefined) {
        this.#session = new Session(this.#source, this.#options, (state) => this.#follow(state));
        void this.#session.start();
      }
      this.#draw();
    });
  }

  #follow(state: SessionState): void {
    if (state.phase === "working") this.#drawSoon();
    else this.#draw();
    if (state.phase === "done") this.#fire("tabsight-report", state.report);
    if (state.phase === "failed") this.#fire("tabsight-error", state.error);
  }

  #fire(type: string, detail: object): void {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }

  /** Progress comes far more often than frames. */
  #drawSoon(): void {
    if (this.#isDrawDue) return;
    this.#isDrawDue = true;
    requestAnimationFrame(() => {
      this.#isDrawDue = false;
      this.#draw();
    });
  }

  #draw(): void {
    if (!this.isConnected) return;
    const intake = this.hasAttribute("no-picker") ? undefined : this.#intake;
    render(h(App, { session: this.#session, report: this.report, intake }), this.#root);
  }
}

if (globalThis.customElements && !customElements.get(TAG)) customElements.define(TAG, TabsightReportElement);
