import { FAMILIES, type Family, HELD_OUT_FAMILIES } from "./families/families.js";

export const MEASURES = ["planted", "false-links", "layout", "known", "recount"] as const;

export type Measure = (typeof MEASURES)[number];

/** What one run of the scorecard covers. */
export interface Plan {
  measures: readonly Measure[];
  families: Family[];
  seeds: number[];
  /** The sizes of the generated tables. */
  sizes: number[];
  /** Real tables with more rows are left out. */
  maxRows: number;
  /** Parts of names: only the real tables and families that match one are run. All are, if it is left out. */
  tables?: string[];
  /** Keeps each table that is profiled, as CSV in this folder. */
  saveTo?: string;
}

export const FULL_PLAN: Plan = {
  measures: MEASURES,
  families: FAMILIES,
  seeds: [1, 2, 3],
  sizes: [30, 100, 300, 1000, 10_000, 100_000, 1_000_000],
  maxRows: Number.POSITIVE_INFINITY,
};

export const QUICK_PLAN: Plan = { ...FULL_PLAN, seeds: [1], sizes: [100, 1000], maxRows: 20_000 };

/** Other seeds, and families that nothing was tuned on. The known facts are the same for everyone, so are left out. */
export const HELD_OUT_PLAN: Plan = {
  ...FULL_PLAN,
  measures: MEASURES.filter((measure) => measure !== "known"),
  families: [...FAMILIES, ...HELD_OUT_FAMILIES],
  seeds: [7001, 7002, 7003],
};

export const selects = ({ tables }: Plan, name: string): boolean => tables?.some((part) => name.includes(part)) ?? true;
