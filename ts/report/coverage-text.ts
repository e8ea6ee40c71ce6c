// Coverage in plain words.
import type { Coverage } from "../detect/finding.js";
import { countOf, showCount, showList } from "../detect/wording.js";

export const STATUS_WORDS: Record<Coverage["status"], string> = {
  exact: "on every row",
  sampled: "on a sample",
  capped: "up to a cap",
  skipped: "skipped",
  "not-applicable": "not applicable",
};

const inWords = (key: string): string => key.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);

/** What there is to say of a pass beyond its status: "rows screened 8,192; pairs tried 136". */
export const coverageDetails = ({ reason, counts = {}, columns = [] }: Coverage): string =>
  [reason, showList(columns), ...Object.entries(counts).map(([key, count]) => `${inWords(key)} ${showCount(count)}`)]
    .filter(Boolean)
    .join("; ");

/** A few lines: how many passes ended each way, then which fell short of every row, and why. */
export function coverageSummary(coverage: readonly Coverage[]): string[] {
  const passesWith = (status: string): Coverage[] => coverage.filter((entry) => entry.status === status);
  const tally = Object.entries(STATUS_WORDS)
    .filter(([status]) => passesWith(status).length > 0)
    .map(([status, words]) => `${passesWith(status).length} ${words}`);
  const shortfalls = new Map<string, string[]>();
  for (const { pass, status, reason, columns } of ["sampled", "capped", "skipped"].flatMap(passesWith)) {
    const why = status === "skipped" && reason ? `Skipped (${reason})` : status === "capped" ? "Capped" : "Sampled";
    const skippedColumns = status === "skipped" && columns && showList(columns);
    shortfalls.set(why, [...(shortfalls.get(why) ?? []), skippedColumns || pass]);
  }
  return [
    `${countOf(coverage.length, "pass", "passes")}: ${tally.join(", ")}.`,
    ...Array.from(shortfalls, ([why, passes]) => `${why}: ${showList(passes, 12)}.`),
  ];
}
