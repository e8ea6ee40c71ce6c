// `import "tabsight/element"` defines <tabsight-report>. On a server it defines nothing, and does no harm.
import { h, render } from "preact";
import type { CheckReport, Checks } from "./checks/checks.js";
import type { TabsightError } from "./errors/tabsight-error.js";
import type { ProfileOptions } from "./profile/profile-options.js";
import type { Report } from "./report/report.js";
import { App } from "./view/live/app.js";
import type { Intake } from "./view/live/drop-zone.js";
import { warmUp } from "./view/live/load-engine.js";
import { type ElementSource, Session, type SessionState } from "./view/live/session.js";
import { assertResult, isReport, type Result } from "./view/results/result.js";
import { styledRoot } from "./view/styles/styled-root.js";

const TAG = "tabsight-report";
const PROPERTIES = ["options", "checks", "source", "report"] as const;

declare global {
  interface HTMLElementTagNameMap {
    [TAG]: TabsightReportElement;
  }

  interface GlobalEventHandlersEventMap {
    "tabsight-report": CustomEvent<Report>;
    "tabsight-check": CustomEvent<CheckReport>;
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
    take: (files) => {
      this.source = Array.isArray(files) && files.length === 1 && !files[0].webkitRelativePath ? files[0] : files;
    },
  };
  #options: ProfileOptions = {};
  #checks?: Checks;
  #source?: ElementSource;
  #session?: Session;
  #stored?: Result;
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

  /** Anything that `profile` takes, several files, or a promise of either. After a drop, it is the user's file. */
  get source(): ElementSource | undefined {
    return this.#source;
  }

  set source(source: ElementSource | null | undefined) {
    if ((source ?? undefined) === this.#source) return;
    this.#source = source ?? undefined;
    this.#stored = undefined;
    this.#restart();
  }

  /** The options of `profile`. They apply from the next source on. */
  get options(): ProfileOptions {
    return this.#options;
  }

  set options(options: ProfileOptions | null | undefined) {
    this.#options = options ?? {};
  }

  /** Rules that each source is checked against. The result is shown first. */
  get checks(): Checks | undefined {
    return this.#checks;
  }

  set checks(checks: Checks | null | undefined) {
    // A framework may set an equal document at every render.
    if (JSON.stringify(checks ?? undefined) === JSON.stringify(this.#checks)) return;
    this.#checks = checks ?? undefined;
    this.#session?.changeChecks(this.#checks);
  }

  /** The report on show. Set it to show a stored one, or what `profileMany`, `compare` or `check` gave. */
  get report(): Report | undefined {
    return this.#result && isReport(this.#result) ? this.#result : undefined;
  }

  set report(result: Result | null | undefined) {
    if ((result ?? undefined) === this.#result) return;
    if (result) assertResult(result);
    this.#source = undefined;
    this.#stored = result ?? undefined;
    this.#restart();
  }

  get #result(): Result | undefined {
    const state = this.#session?.state;
    return state?.phase === "done" ? state.result : this.#stored;
  }

  connectedCallback(): void {
    if (this.#isReleased) this.#session?.resume();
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
        this.#session = new Session(this.#source, this.#options, this.#checks, (state) => this.#follow(state));
        void this.#session.start();
      }
      this.#draw();
    });
  }

  #follow(state: SessionState): void {
    if (state.phase === "working") this.#drawSoon();
    else this.#draw();
    if (state.phase === "done" && state.checked) this.#fire("tabsight-check", state.checked);
    if (state.phase === "done" && isReport(state.result)) this.#fire("tabsight-report", state.result);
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
    render(h(App, { session: this.#session, result: this.#result, intake }), this.#root);
  }
}

if (globalThis.customElements && !customElements.get(TAG)) customElements.define(TAG, TabsightReportElement);
