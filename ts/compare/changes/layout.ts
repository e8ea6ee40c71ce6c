// Changes to the list of columns. These are facts, with no chance to correct for.
import { countOf, showList } from "../../detect/wording.js";
import type { FrameColumn } from "../../frame/frame.js";
import type { Candidate } from "../../report/rank-findings.js";
import { defineChange, plainEvidence } from "../change.js";
import type { Match, Matching, RenameSupport } from "../pairing/match-columns.js";

const listed = (columns: string[], verb: string): string =>
  columns.length === 1
    ? `The column ${columns[0]} was ${verb}.`
    : `${countOf(columns.length, "column")} were ${verb}: ${showList(columns, 8)}.`;

/** Only the first table has these columns. */
export const columnsDropped = defineChange({
  id: "columns-dropped",
  claim: ({ columns }) => listed(columns, "dropped"),
});

/** Only the second table has these columns. */
export const columnsAdded = defineChange({
  id: "columns-added",
  claim: ({ columns }) => listed(columns, "added"),
});

export interface ColumnsRenamedEvidence {
  /** In the order of `columns`. */
  renames: { from: string; to: string; support: RenameSupport }[];
}

/** Columns have new names. */
export const columnsRenamed = defineChange<"columns-renamed", ColumnsRenamedEvidence>({
  id: "columns-renamed",
  claim({ evidence: { renames } }) {
    const verb = renames.some(({ support }) => support === "values") ? "renamed, judging by the values" : "renamed";
    const subject = renames.length === 1 ? "A column was" : `${countOf(renames.length, "column")} were`;
    return `${subject} ${verb}: ${showList(renames.map(({ from, to }) => `${from} to ${to}`))}.`;
  },
});

/** The order of the columns changed; these are the fewest moves that explain it. */
export const columnsMoved = defineChange({
  id: "columns-moved",
  claim: ({ columns }) => listed(columns, "moved"),
});

/** All but a longest run of columns that kept their order. */
function movedAmong(matches: readonly Match[]): FrameColumn[] {
  const ends: Match[] = [];
  const previous = new Map<Match, Match | undefined>();
  for (const match of matches) {
    const length = ends.findLastIndex(({ before }) => before.position < match.before.position) + 1;
    previous.set(match, ends[length - 1]);
    ends[length] = match;
  }
  const moved = new Set(matches);
  for (let kept = ends.at(-1); kept; kept = previous.get(kept)) moved.delete(kept);
  return Array.from(moved, ({ after }) => after);
}

export function layoutChanges({ matches, unmatched }: Matching, rowCount: number): Candidate[] {
  const fact = { basis: "exact", evidence: plainEvidence(rowCount) } as const;
  const renamed = matches.filter(({ support }) => support);
  const renames = renamed.map(({ before, after, support = "given" }) => ({
    from: before.name,
    to: after.name,
    support,
  }));
  return [
    columnsDropped.found({ ...fact, columns: unmatched.before, severity: "problem", score: 96 }),
    columnsRenamed.found({
      ...fact,
      columns: renamed.map(({ after }) => after),
      severity: "warning",
      score: 80,
      evidence: { ...fact.evidence, renames },
    }),
    columnsAdded.found({ ...fact, columns: unmatched.after, severity: "note", score: 62 }),
    columnsMoved.found({ ...fact, columns: movedAmong(matches), severity: "note", score: 30 }),
  ].filter(({ draft }) => draft.columns.length > 0);
}
