// Which reading of a column is best, and what stands in the way of casting by it.
import type { ReadOptions } from "../../read/read-options.js";
import type { SkipReason } from "../audit/audit.js";
import type { Loss, Reading } from "../kernels.js";
import type { Attempt } from "./attempt.js";
import { type Candidate, isNumeric } from "./candidate.js";

export type Conventions = Pick<ReadOptions, "decimal" | "dayFirst">;

export interface Obstacle {
  reason: SkipReason;
  row: number;
}

export interface Verdict {
  attempt: Attempt;
  obstacle?: Obstacle;
}

const LOSSES: readonly Loss[] = ["leading-zeros", "code", "too-many-digits", "two-digit-year"];

/** A column that parses less well than this is plain text. Yes and No often stand beside a third answer. */
const LEAST_EXPLAINED_SHARE = 0.5;
const LEAST_EXPLAINED_BOOLEAN_SHARE = 0.95;

const at = (reason: SkipReason, row: number | undefined): Obstacle | undefined =>
  row === undefined ? undefined : { reason, row };

const doubtfulRow = ({ notes }: Attempt): number | undefined =>
  notes.has("proven") ? undefined : notes.get("ambiguous");

/** A column of only F, or of M and F, is no boolean. One of only NO may be Norway. */
async function asBooleans({ attempt: read, column }: Candidate): Promise<Verdict | undefined> {
  const attempt = await read("boolean", false);
  const { notes } = attempt;
  const areLettersPaired = notes.has("t") === notes.has("f") && notes.has("y") === notes.has("n");
  const mayBeCode = column.firstValues?.every(({ text }) => text === "NO");
  return (areLettersPaired && !mayBeCode) || column.declared ? { attempt } : undefined;
}

async function asNumbers(candidate: Candidate, target: Reading["target"], { decimal }: Conventions): Promise<Verdict> {
  const attempt = await candidate.attempt(target, decimal === ",");
  if (attempt.failed > 0) {
    // No threshold makes null what is a number under the other mark.
    const rival = await candidate.attempt(target, decimal !== ",");
    const isRivalBetter = candidate.passes(rival) && rival.failed < attempt.failed;
    if (isRivalBetter) return { attempt: rival, obstacle: at("other-decimal-mark", rival.notes.get("proven")) };
  }
  const doubt = decimal ? undefined : at("ambiguous-decimal-mark", doubtfulRow(attempt));
  return { attempt, obstacle: doubt ?? at("mixed-currencies", attempt.units[1]?.row) };
}

/** Declaring the type gives the offsets up, but cannot place a time that has none. */
const mixedZones = ({ units }: Attempt, isDeclared: boolean): Obstacle | undefined =>
  isDeclared && units.every(({ name }) => name !== "") ? undefined : at("mixed-zones", units[1]?.row);

async function asMoments({ attempt: read, column, yearPlace }: Candidate, { dayFirst }: Conventions): Promise<Verdict> {
  // Only a declared column is cast with two-digit years.
  const place = column.declared ? await yearPlace() : "last";
  if (place === "first") {
    const attempt = await read("moment", false, true);
    return { attempt, obstacle: mixedZones(attempt, true) };
  }
  const first = await read("moment", dayFirst ?? false);
  const rival = dayFirst === undefined && first.failed > 0 ? await read("moment", true) : undefined;
  const attempt = rival && rival.failed < first.failed ? rival : first;
  const isTied = rival?.failed === first.failed;
  const doubtful = isTied ? (first.notes.get("ambiguous") ?? first.notes.get("proven")) : doubtfulRow(attempt);
  const doubt = dayFirst === undefined ? at("ambiguous-day-order", doubtful) : undefined;
  const yearDoubt = place === "unknown" ? at("two-digit-year", attempt.notes.get("two-digit-year")) : undefined;
  return { attempt, obstacle: doubt ?? yearDoubt ?? mixedZones(attempt, column.declared !== undefined) };
}

function lossIn({ notes, plusSigns, parsed }: Attempt, { column }: Candidate): Obstacle | undefined {
  const { declared, firstValues } = column;
  if (declared) return declared === "float" ? undefined : at("too-many-digits", notes.get("too-many-digits"));
  const loss = LOSSES.find((note) => notes.has(note));
  if (loss) return at(loss, notes.get(loss));
  if (notes.has("doubtful-sign") && !notes.has("certain-sign")) return at("code", notes.get("doubtful-sign"));
  // Among days, a month could no longer be told from its first day.
  if (notes.has("day")) return at("no-day", notes.get("no-day"));
  // +1, +44 and +49 are dialling codes.
  return plusSigns === parsed ? at("code", firstValues?.[0].row) : undefined;
}

/** Undefined for a column of plain text. */
export async function judge(candidate: Candidate, conventions: Conventions): Promise<Verdict | undefined> {
  const verdicts = await Promise.all(
    candidate.targets.map((target) => {
      if (isNumeric(target)) return asNumbers(candidate, target, conventions);
      return target === "boolean" ? asBooleans(candidate) : asMoments(candidate, conventions);
    }),
  );
  const [best] = verdicts
    .filter((verdict) => verdict !== undefined)
    .sort((a, b) => a.attempt.failed - b.attempt.failed);
  if (!best) return undefined;
  const { attempt } = best;
  if (candidate.passes(attempt)) return { attempt, obstacle: best.obstacle ?? lossIn(attempt, candidate) };
  const leastShare = attempt.reading.target === "boolean" ? LEAST_EXPLAINED_BOOLEAN_SHARE : LEAST_EXPLAINED_SHARE;
  const isWorthExplaining =
    attempt.parsed >= (attempt.parsed + attempt.failed) * leastShare || candidate.column.declared;
  return isWorthExplaining ? { attempt, obstacle: at("unparsed", attempt.firstFailed) } : undefined;
}
