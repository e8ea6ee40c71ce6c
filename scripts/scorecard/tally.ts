/** The lines of the scorecard. A `found` line is the share of its checks that passed, and the others count faults. */
export const LINES = {
  plantedReal: { title: "Planted structures found, real tables", fault: "missed", found: 0.98 },
  plantedGenerated: { title: "Planted structures found, generated tables", fault: "missed", found: 0.98 },
  linksShuffled: { title: "False links, shuffled real tables", fault: "false link", perTables: 20 },
  linksGenerated: { title: "False links, generated tables", fault: "false link", perTables: 20 },
  alarms: { title: "False alarms on one column, generated tables", fault: "false alarm", perTables: 20 },
  layout: { title: "Facts changed by layout", fault: "layout", perTables: 1 },
  known: { title: "Known facts stated", fault: "missed", found: 0.95 },
  controls: { title: "Negative controls silent", fault: "control", found: 1 },
  recount: { title: "Exact claims that pass a recount", fault: "wrong", found: 1 },
  recountable: { title: "Exact claims that could be recounted", fault: "no recount", found: 1 },
  errors: { title: "Tables and families that finish without an error", fault: "error", found: 1 },
} as const;

export type LineName = keyof typeof LINES;

/** A miss or a false finding, and the kinds that it concerns. */
export interface Flaw {
  kinds: string[];
  text: string;
}

export interface Fault extends Flaw {
  line: LineName;
  table: string;
}

export interface Figure {
  title: string;
  result: string;
  goal: string;
  isMet: boolean;
}

/** Counts checks and faults, and passes each fault on as it is found. */
export class Tally {
  readonly faults: Fault[] = [];
  readonly #trials = new Map<LineName, number>();

  constructor(
    /** Only checks that concern one of these kinds count. All do if it is left out. */
    private readonly kinds?: string[],
    private readonly onFault?: (fault: Fault) => void,
  ) {}

  concerns(kinds: string[]): boolean {
    return this.kinds === undefined || kinds.some((kind) => this.kinds?.includes(kind));
  }

  /** One check of a `found` line. It passed if there is no `failure`. */
  check(line: LineName, table: string, kinds: string[], failure?: string): void {
    if (this.concerns(kinds)) this.table(line, table, failure === undefined ? [] : [{ kinds, text: failure }]);
  }

  /** One table of a line that counts faults per table. */
  table(line: LineName, table: string, faults: Flaw[]): void {
    this.#trials.set(line, (this.#trials.get(line) ?? 0) + 1);
    for (const fault of faults.filter(({ kinds }) => this.concerns(kinds))) {
      this.faults.push({ line, table, ...fault });
      this.onFault?.({ line, table, ...fault });
    }
  }

  /** An error concerns every kind. */
  finished(table: string, error?: Error): void {
    this.check("errors", table, this.kinds ?? ["any"], error?.message);
  }

  figures(): Figure[] {
    return (Object.keys(LINES) as LineName[])
      .filter((name) => this.#trials.has(name))
      .map((name) => this.#figure(name));
  }

  #figure(name: LineName): Figure {
    const line = LINES[name];
    const trials = this.#trials.get(name) ?? 0;
    const faults = this.faults.filter((fault) => fault.line === name).length;
    if ("found" in line) {
      const share = (trials - faults) / trials;
      const result = `${Math.floor(share * 1000) / 10}% (${trials - faults} of ${trials})`;
      return { title: line.title, result, goal: `${line.found * 100}%`, isMet: share >= line.found };
    }
    const rate = (faults / trials) * line.perTables;
    const unit = line.perTables === 1 ? "a table" : `in ${line.perTables} tables`;
    const result = `${Math.floor(rate * 100) / 100} ${unit} (${faults} in ${trials})`;
    return { title: line.title, result, goal: `under 1 ${unit}`, isMet: rate < 1 };
  }
}
