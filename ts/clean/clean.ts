import { runCall } from "../table/call.js";
import type { Source } from "../table/load-table.js";
import { Table } from "../table/table.js";
import type { Audit } from "./audit/audit.js";
import { CLEAN_RULES, type CleanOptions } from "./clean-options.js";

export interface Cleaned {
  table: Table;
  audit: Audit;
}

/** A cleaned table, and an audit that accounts for every change. The source is never changed. */
export const clean = (source: Source, options: CleanOptions = {}): Promise<Cleaned> =>
  runCall(options, CLEAN_RULES, async (call) => {
    const { runSteps } = await import("./run-steps.js");
    const { data, audit } = await runSteps(source, options, call);
    return { table: new Table(data, options.workers), audit };
  });

/** The audit that `clean` gives. It comes from the same run, so the two cannot differ. */
export const planClean = async (source: Source, options: CleanOptions = {}): Promise<Audit> =>
  (await clean(source, options)).audit;
