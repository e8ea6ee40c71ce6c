import type { AnyFinding, Report } from "../../../ts/index.js";
import type { Scene } from "../families/scene.js";
import type { Flaw } from "../tally.js";
import { describe } from "./stated.js";

/** These speak of each column on its own, however many they name. */
const ABOUT_EACH_COLUMN = [
  "missing",
  "sentinel",
  "constant",
  "concentration",
  "pile-up",
  "stray-values",
  "spelling-variants",
  "mixed-formats",
  "heaping",
  "personal-data",
  "malformed-rows",
];

/** These link whole rows, or one row to the next, even where they name one column or none. */
const ALWAYS_LINKS = ["duplicate-rows", "near-duplicate-rows", "identity"];

/** What noise may truly be: partly missing, or a few rows of one value. */
const TRUE_OF_NOISE = ["missing", "constant", "concentration"];

/** What a column of days may truly be, though nothing follows it. */
const TRUE_OF_TIME = ["key", "sorted", "gap"];

function isLink({ kind, columns }: AnyFinding, report: Report): boolean {
  if (ALWAYS_LINKS.includes(kind)) return true;
  if (ABOUT_EACH_COLUMN.includes(kind) || columns.length < 2) return false;
  const cards = report.columns.filter(({ name }) => columns.includes(name));
  return kind !== "key" || cards.some(({ distinct }) => distinct < report.overview.rowCount);
}

const asFault = (finding: AnyFinding): Flaw => ({ kinds: [finding.kind], text: describe(finding) });

/** In a table whose columns were each shuffled alone, every link is false. */
export const linksIn = (report: Report): Flaw[] =>
  report.findings.filter((finding) => isLink(finding, report)).map(asFault);

/** Links that involve noise, or that join two plants. */
export function falseLinksIn(report: Report, { groups }: Scene): Flaw[] {
  const isFalse = ({ columns }: AnyFinding): boolean => {
    const named = new Set(columns.map((name) => groups.get(name)));
    return named.size !== 1 || named.has(0);
  };
  return report.findings.filter((finding) => isLink(finding, report) && isFalse(finding)).map(asFault);
}

/** Findings about one column of noise. */
export function falseAlarmsIn(report: Report, { groups }: Scene): Flaw[] {
  const isAboutNoise = ({ kind, columns }: AnyFinding): boolean =>
    columns.some(
      (name) => groups.get(name) === 0 && !(report.overview.time?.includes(name) && TRUE_OF_TIME.includes(kind)),
    );
  return report.findings
    .filter((finding) => !isLink(finding, report) && !TRUE_OF_NOISE.includes(finding.kind) && isAboutNoise(finding))
    .map(asFault);
}
