import type { ProfileOptions } from "../profile/profile-options.js";
import type { Source } from "../table/load-table.js";
import type { ManyReport } from "./many-report.js";

export type TableOptions = Pick<ProfileOptions, "read" | "target" | "hints">;

/** A `target` or a hint applies to the tables that have its column. Limits apply to each table. */
export interface ManyOptions extends ProfileOptions {
  /** Options for one table, by its name. Each replaces the shared one. */
  perTable?: Record<string, TableOptions>;
}

/** A report on each table, and the foreign keys between them. */
export const profileMany = async (sources: Record<string, Source>, options: ManyOptions = {}): Promise<ManyReport> =>
  (await import("./run-many.js")).runMany(sources, options);
