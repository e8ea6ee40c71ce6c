import type { Pattern } from "../pattern.js";

/** A statement about a real table. A report makes it if any one of the patterns matches a finding. */
export interface Fact {
  says: string;
  anyOf: Pattern[];
  /** The fact is only asked of a profile with this target. */
  target?: string;
}

export const fact = (says: string, ...anyOf: Pattern[]): Fact => ({ says, anyOf });

/** Facts by the table's path under the shared data folder. */
export type FactsByTable = Record<string, Fact[]>;
