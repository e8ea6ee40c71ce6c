import { cellAt } from "../../column/cell.js";
import { columnType } from "../../column/typed-col.js";
import { TabsightError } from "../../errors/tabsight-error.js";
import { withoutUndefined } from "../../errors/without-undefined.js";
import type { CastAction, SkippedAction } from "../audit/audit.js";
import { reasonText } from "../audit/audit-wording.js";
import { examplesOf, shortCell } from "../audit/cell-records.js";
import { mapColumns, type Outcome, type Work, type WorkColumn, withValues } from "../work.js";
import type { Attempt } from "./attempt.js";
import { type Candidate, candidateOf, isNumeric } from "./candidate.js";
import { decimalMark } from "./decimal-mark.js";
import { judge, type Obstacle } from "./judge.js";

function misfit({ name, declared }: WorkColumn, cause: string): TabsightError {
  const message = `Column ${JSON.stringify(name)} is declared as ${declared} in \`read.types\`, but ${cause}.`;
  return new TabsightError("MALFORMED_FILE", message, { option: "read.types" });
}

function keptAsText({ column, text }: Candidate, { typed, failed }: Attempt, { reason, row }: Obstacle): Outcome {
  const action: SkippedAction = {
    step: "cast",
    column: column.name,
    count: 0,
    reason,
    value: shortCell(cellAt(text, row)),
    row,
    cells: reason === "unparsed" ? failed : undefined,
    type: column.declared ?? columnType(typed),
  };
  if (column.declared) throw misfit(column, `in row ${row} (from 0), ${reasonText(action)}`);
  return { actions: [action] };
}

/** What the values alone no longer show of how they were written. */
function conventionsOf({ reading, typed, notes, units }: Attempt): Partial<CastAction> {
  if (isNumeric(reading.target)) {
    const mark = reading.hasDecimalComma ? "," : ".";
    return {
      currency: units[0]?.name,
      decimal: notes.has("proven") || notes.has("ambiguous") ? mark : undefined,
      trailingZeros: (typed.kind === "F64" && notes.has("trailing-zeros")) || undefined,
    };
  }
  const offset = units.length === 1 && /[1-9]/.test(units[0].name) ? units[0].name : undefined;
  const dayFirst = notes.has("year-last") && notes.has("day") ? reading.isDayFirst : undefined;
  return { offset, dayFirst, months: notes.has("no-day") || undefined };
}

async function casted({ column, text }: Candidate, attempt: Attempt): Promise<Outcome> {
  const { typed, parsed, failed } = attempt;
  if (column.declared === "date" && typed.kind !== "Date") throw misfit(column, "it holds times of day");
  const changes = (column.firstValues ?? []).map(({ row }) => ({
    row,
    before: cellAt(text, row),
    after: cellAt(typed, row),
  }));
  const rewritten = changes.filter(({ before, after }) => before !== String(after));
  const action: CastAction = {
    step: "cast",
    column: column.name,
    count: parsed + failed,
    type: columnType(typed),
    ...conventionsOf(attempt),
    examples: examplesOf([...rewritten, ...changes]),
    originals: await attempt.originals(),
  };
  return { column: withValues(column, typed), actions: [action] };
}

export async function castColumns(work: Work): Promise<Work> {
  const candidates = work.columns.flatMap((column) => candidateOf(column, work) ?? []);
  const conventions = { decimal: await decimalMark(candidates, work), dayFirst: work.options.read?.dayFirst };
  const source = { ...work.source, read: withoutUndefined({ ...work.source.read, decimal: conventions.decimal }) };
  const byColumn = new Map(candidates.map((candidate) => [candidate.column, candidate]));
  return mapColumns({ ...work, source }, async (column) => {
    const candidate = byColumn.get(column);
    const verdict = candidate && (await judge(candidate, conventions));
    if (!candidate || !verdict) return undefined;
    const { attempt, obstacle } = verdict;
    return obstacle ? keptAsText(candidate, attempt, obstacle) : casted(candidate, attempt);
  });
}
