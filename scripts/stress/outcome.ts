import { setTimeout } from "node:timers/promises";
import { type ErrorCode, profile, type Report, TabsightError } from "../../ts/index.js";
import { sampleCsv } from "./sample-table.js";

/** Far longer than any call here takes, even on a busy machine. */
const HANG_MILLISECONDS = 120_000;

/** How a call ended: the report as JSON, or the error's code, or else what is wrong with it. */
export interface Outcome {
  json?: string;
  code?: ErrorCode;
  message?: string;
  fault?: string;
}

function faultIn(report: Report): string | undefined {
  const { overview, columns, findings } = report;
  if (columns.length !== overview.columnCount) return "the report lacks some of its cards";
  if (columns.some(({ missing, distinct }) => missing + distinct > overview.rowCount)) {
    return "a card counts more values than there are rows";
  }
  const names = new Set(columns.map(({ name }) => name));
  if (findings.some((finding) => finding.columns.some((name) => !names.has(name)))) {
    return "a finding names a column that is not there";
  }
  let fault: string | undefined;
  JSON.stringify(report, (key, value) => {
    if (typeof value === "number" && !Number.isFinite(value)) fault = `the report holds ${value} in ${key}`;
    return value;
  });
  return fault;
}

function ofError(error: unknown): Outcome {
  if (!(error instanceof TabsightError)) return { fault: `an untyped error: ${error}` };
  const { code, message } = error;
  return code === "INTERNAL" || code === "DETECTOR_FAILED" ? { fault: `${code}: ${message}` } : { code, message };
}

export async function outcomeOf(call: Promise<Report>): Promise<Outcome> {
  const ended = new AbortController();
  const hang = setTimeout(HANG_MILLISECONDS, { fault: "it hangs" }, { signal: ended.signal });
  const settled = call.then((report) => ({ json: JSON.stringify(report), fault: faultIn(report) }), ofError);
  try {
    return await Promise.race([settled, hang]);
  } finally {
    ended.abort();
  }
}

/** What is wrong with an outcome that should be one of these errors, or else the `whole` report. */
export function unlessOneOf(outcome: Outcome, codes: ErrorCode[], whole?: Outcome): string | undefined {
  if (outcome.fault) return outcome.fault;
  if (outcome.code) return codes.includes(outcome.code) ? undefined : `${outcome.code}: ${outcome.message}`;
  if (!whole) return `a report, where ${codes.join(" or ")} was due`;
  return outcome.json === whole.json ? undefined : "a report that differs from the undisturbed one";
}

/** Yields the fault, if there is one, after what led to it. */
export function* after(what: string, fault: string | undefined): Generator<string> {
  if (fault) yield `${what}: ${fault}`;
}

/** Returns a check that a small call on the workers still gives what it gave at first. */
export async function nextCallCheck(): Promise<() => Promise<string | undefined>> {
  const table = sampleCsv(300);
  const call = (): Promise<Outcome> => outcomeOf(profile(table, { workers: 2 }));
  const first = await call();
  return async () => {
    const fault = unlessOneOf(await call(), [], first);
    return fault && `the next call gives ${fault}`;
  };
}
