import type { Coverage } from "../detect/finding.js";
import { invalidOption, objectOf, type Rules, recordOf } from "../errors/option-rules.js";
import { asTabsightError, TabsightError } from "../errors/tabsight-error.js";
import { unknownName } from "../errors/unknown-name.js";
import { hintsFor } from "../profile/hints-for.js";
import { profileWithin } from "../profile/profile.js";
import { checkColumnNames, PROFILE_RULES } from "../profile/profile-options.js";
import { SCHEMA_VERSION } from "../report/report.js";
import { type Call, partOf, runCall } from "../table/call.js";
import { loadTable, type Source } from "../table/load-table.js";
import { Table } from "../table/table.js";
import { columnNamesOf, type TableData } from "../table/table-data.js";
import { foreignKeyFinding } from "./foreign-key-finding.js";
import type { LinkedTable } from "./keys.js";
import type { ManyReport } from "./many-report.js";
import type { ManyOptions, TableOptions } from "./profile-many.js";
import { searchLinks } from "./search-links.js";

const { read, target, hints } = PROFILE_RULES;
const RULES: Rules<ManyOptions> = {
  ...PROFILE_RULES,
  perTable: recordOf(objectOf<TableOptions>({ read, target, hints })),
};

/** Where reading and profiling usually end, as shares of the time. */
const READ_UNTIL = 0.4;
const PROFILE_UNTIL = 0.95;
const MOST_FINDINGS = 500;

function namesOf(sources: unknown, { perTable = {} }: ManyOptions): string[] {
  const isPlain = Object.prototype.toString.call(sources) === "[object Object]";
  const names = isPlain ? Object.keys(sources as object) : [];
  if (names.length === 0) throw invalidOption("sources", "an object with a source for each table's name", sources);
  const unknown = Object.keys(perTable).find((name) => !names.includes(name));
  if (unknown !== undefined) throw unknownName("UNKNOWN_OPTION", "table", unknown, names, "perTable");
  return names;
}

const namingTable =
  (name: string) =>
  (cause: unknown): never => {
    const { code, message, option } = asTabsightError(cause);
    throw new TabsightError(code, `In table ${JSON.stringify(name)}: ${message}`, { option, cause });
  };

/** The shared target and hints, without the columns that this table lacks. */
function applicable({ target, hints }: ManyOptions, data: TableData): TableOptions {
  const names = new Set(columnNamesOf(data));
  return {
    target: target !== undefined && names.has(target) ? target : undefined,
    hints: hintsFor(hints ?? {}, names),
  };
}

async function profileAll(
  sources: Record<string, Source>,
  options: ManyOptions,
  call: Call,
  secondsLeft: () => number | undefined,
) {
  const names = namesOf(sources, options);
  const own = new Map(Object.entries(options.perTable ?? {}));
  const part = (at: number, from: number, to: number, read?: TableOptions["read"]): Call => {
    const width = (to - from) / names.length;
    return { ...partOf(call, from + at * width, from + (at + 1) * width), options: { ...options, read } };
  };
  const loaded: TableData[] = [];
  for (const [at, name] of names.entries()) {
    const reading = part(at, 0, READ_UNTIL, own.get(name)?.read ?? options.read);
    loaded.push(await loadTable(sources[name], reading).catch(namingTable(name)));
  }
  checkColumnNames(options, [...new Set(loaded.flatMap(columnNamesOf))]);
  const tables: LinkedTable[] = [];
  for (const [at, name] of names.entries()) {
    const settings = {
      ...options,
      ...applicable(options, loaded[at]),
      ...own.get(name),
      deadlineSeconds: secondsLeft(),
    };
    const profiling = profileWithin(new Table(loaded[at]), settings, part(at, READ_UNTIL, PROFILE_UNTIL));
    tables.push({ name, ...(await profiling.catch(namingTable(name))) });
  }
  return tables;
}

function coverageOf(search?: Awaited<ReturnType<typeof searchLinks>>): Omit<Coverage, "pass"> {
  if (!search) return { status: "skipped", reason: "deadline reached" };
  const caps = { keysLeftOut: search.keysLeftOut, findingsLeftOut: search.links.length - MOST_FINDINGS };
  const reached = Object.entries(caps).filter(([, count]) => count > 0);
  return {
    status: reached.length > 0 ? "capped" : "exact",
    counts: { ...search.counts, ...Object.fromEntries(reached) },
  };
}

export const runMany = (sources: Record<string, Source>, options: ManyOptions): Promise<ManyReport> =>
  runCall(options, RULES, async (call) => {
    const { deadlineSeconds, redact = false } = options;
    const start = performance.now();
    const secondsLeft = (): number | undefined =>
      deadlineSeconds && Math.max(0, deadlineSeconds - (performance.now() - start) / 1000);
    const tables = await profileAll(sources, options, call, secondsLeft);
    const search = secondsLeft() === 0 ? undefined : await searchLinks(tables, call.runner);
    return {
      schemaVersion: SCHEMA_VERSION,
      tables: Object.fromEntries(tables.map(({ name, report }) => [name, report])),
      findings: (search?.links ?? []).slice(0, MOST_FINDINGS).map((link) => foreignKeyFinding(link, redact)),
      coverage: [{ pass: "foreign-key", ...coverageOf(search) }],
    };
  });
