import type { ColumnIndex } from "../../index/column-index.js";
import type { Runner } from "../../pool/runner.js";
import { byContent, type Hints, type IndexedColumn, type Role, type UnusedHint } from "../frame.js";
import { axisCandidates, type Candidate, hintedCandidate } from "./axis-candidates.js";
import { calendarPartsOf } from "./calendar-parts.js";
import { describeAxis } from "./describe-axis.js";
import { isTime } from "./step.js";
import type { TimeAxis, UsableColumn } from "./time-axis.js";

export interface TimeRequest {
  /** Without the excluded ones. */
  columns: readonly UsableColumn[];
  hints: Hints;
  sampleRows: Uint32Array;
  runner: Runner;
}

export interface FoundTime {
  time?: TimeAxis;
  /** Columns that restate the calendar, and those of the axis's own parts that are no date. */
  calendarParts: IndexedColumn[];
  unusedHints: UnusedHint[];
}

const FEWEST_TIMES = 3;
/** The likeliest axes are tried in turn, until one makes the table a series or a panel. */
const MOST_AXES_TRIED = 3;
/** The date and datetime columns whose calendar parts are sought, besides the axis. */
const MOST_OTHER_CALENDARS = 2;

const MOST_ORDERLY = 2;

/** Dates of birth by season make a panel too, but one whose times keep to no step. */
const orderliness = ({ layout, stretches }: TimeAxis): number =>
  layout === "events" ? 0 : stretches.length === 0 ? 1 : MOST_ORDERLY;

/** The columns that a hint leaves free to play one of these roles. */
const openTo = ({ columns, hints }: TimeRequest, roles: readonly Role[]): UsableColumn[] =>
  columns.filter(({ name }) => !hints.roles || !Object.hasOwn(hints.roles, name) || roles.includes(hints.roles[name]));

/** The axis that a candidate makes, and its calendar parts. */
async function axisOf(
  { columns }: Candidate,
  index: ColumnIndex,
  hintedEntity: UsableColumn[] | undefined,
  request: TimeRequest,
): Promise<[TimeAxis, UsableColumn[]]> {
  const others = (roles: Role[]): UsableColumn[] =>
    openTo(request, roles).filter((column) => !columns.includes(column));
  const restating = isTime(index) ? calendarPartsOf(index, others(["calendar-part"])) : [];
  const labels = others(["dimension", "identifier", "flag"]).filter((column) => !restating.includes(column));
  const axis = await describeAxis({ columns, index, labels, hintedEntity, runner: request.runner });
  const parts = columns.length > 1 ? columns.filter(({ usable }) => !isTime(usable)) : [];
  return [axis, [...parts, ...restating]];
}

/** The columns that a hint names, or nothing where it names none or an excluded one. */
function hinted(
  hint: "time" | "entity",
  { columns, hints }: TimeRequest,
  unusedHints: UnusedHint[],
): UsableColumn[] | undefined {
  const names = [...new Set([hints[hint] ?? []].flat())];
  const excluded = names.find((name) => columns.every((column) => column.name !== name));
  if (excluded !== undefined)
    unusedHints.push({ hint: `hints.${hint}`, reason: `${excluded} is excluded by hints.exclude.` });
  if (excluded !== undefined || names.length === 0) return;
  return names.flatMap((name) => columns.filter((column) => column.name === name));
}

/** The axis that `hints.time` names, or else those of the columns with the role `time`, or else the likeliest. */
async function* axesToTry(request: TimeRequest, unusedHints: UnusedHint[]): AsyncGenerator<[Candidate, ColumnIndex]> {
  const { hints, sampleRows, runner } = request;
  const named = hinted("time", request, unusedHints);
  if (named) {
    const candidate = hintedCandidate(named);
    const index = await candidate?.index(sampleRows, runner);
    const length = index?.numbers ? index.numbers.max - index.numbers.min : 0;
    if (candidate && index && length > 0 && Number.isFinite(length)) return yield [candidate, index];
    const fault = candidate ? "spans no measurable time" : "does not read as a date, a time or a count of periods";
    unusedHints.push({ hint: "hints.time", reason: `${named.map(({ name }) => name).join(" with ")} ${fault}.` });
  }
  const columns = openTo(request, ["time", "calendar-part"]);
  const declared = columns.filter(({ name }) => hints.roles?.[name] === "time");
  const likely = axisCandidates(columns);
  const preferred = declared.flatMap(
    (column) => likely.find((candidate) => candidate.columns[0] === column) ?? hintedCandidate([column]) ?? [],
  );
  for (const candidate of (preferred.length > 0 ? preferred : likely).slice(0, MOST_AXES_TRIED)) {
    const index = await candidate.index(sampleRows, runner);
    if (index.numbers && index.distinct - index.infinite >= FEWEST_TIMES) yield [candidate, index];
  }
}

/** Finds the time axis, a panel's entity and the calendar's parts from content alone. */
export async function findTime(request: TimeRequest): Promise<FoundTime> {
  const unusedHints: UnusedHint[] = [];
  const entity = hinted("entity", request, unusedHints);
  let [time, parts]: [TimeAxis | undefined, UsableColumn[]] = [undefined, []];
  let isEntityTime = false;
  for await (const [candidate, index] of axesToTry(request, unusedHints)) {
    if (candidate.columns.some((column) => parts.includes(column))) continue;
    const overlaps = entity?.some((column) => candidate.columns.includes(column)) ?? false;
    const [axis, itsParts] = await axisOf(candidate, index, overlaps ? undefined : entity, request);
    if (!time || orderliness(axis) > orderliness(time)) [time, parts, isEntityTime] = [axis, itsParts, overlaps];
    if (orderliness(axis) === MOST_ORDERLY) break;
  }
  if (entity && (!time || isEntityTime)) {
    const reason = time ? "It is part of the time axis." : "The table has no time axis. Name one with hints.time.";
    unusedHints.push({ hint: "hints.entity", reason });
  }
  const taken: readonly IndexedColumn[] = [...(time?.columns ?? []), ...(time?.entity ?? [])];
  const free = openTo(request, ["calendar-part"]).filter((column) => !taken.includes(column));
  const otherTimes = free.filter(({ usable }) => isTime(usable) && usable.distinct >= FEWEST_TIMES).sort(byContent);
  const otherParts = otherTimes.slice(0, MOST_OTHER_CALENDARS).flatMap(({ usable }) => calendarPartsOf(usable, free));
  const calendarParts = [...new Set([...parts, ...otherParts])].filter((column) => !time?.entity.includes(column));
  return { time, calendarParts, unusedHints };
}
