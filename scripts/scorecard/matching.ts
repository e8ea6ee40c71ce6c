import type { AnyFinding, Report } from "../../ts/index.js";
import type { Fact } from "./known/fact.js";
import type { ColumnRef, Pattern } from "./pattern.js";

function leavesOf(value: unknown): unknown[] {
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(leavesOf) : [value];
}

function isSame(leaf: unknown, wanted: number | string): boolean {
  if (typeof wanted === "string") return typeof leaf === "string" && leaf.startsWith(wanted);
  if (typeof leaf !== "number" && typeof leaf !== "string") return false;
  const decimals = String(wanted).split(".")[1]?.length;
  return (decimals ? Number(Number(leaf).toFixed(decimals)) : Number(leaf)) === wanted;
}

function matches({ kinds, columns, only, values = [] }: Pattern, finding: AnyFinding, report: Report): boolean {
  const nameOf = (column: ColumnRef): string =>
    typeof column === "string" ? column : report.columns[column - 1]?.name;
  const { exampleRows: _, ...evidence } = finding.evidence;
  const allowed = only && [...columns, ...only].map(nameOf);
  return (
    kinds.includes(finding.kind) &&
    columns.every((column) => finding.columns.includes(nameOf(column))) &&
    finding.columns.every((name) => allowed?.includes(name) ?? true) &&
    values.every((wanted) => leavesOf(evidence).some((leaf) => isSame(leaf, wanted)))
  );
}

/** The finding that states the fact, if any does. */
export const findingThatStates = ({ anyOf }: Fact, report: Report): AnyFinding | undefined =>
  report.findings.find((finding) => anyOf.some((pattern) => matches(pattern, finding, report)));

/** What the report says instead: the first finding that matches but for its kind or its numbers. */
export function nearestTo({ anyOf }: Fact, report: Report): AnyFinding | undefined {
  const loosely = (loosen: (pattern: Pattern, finding: AnyFinding) => Pattern): AnyFinding | undefined =>
    report.findings.find((finding) => anyOf.some((pattern) => matches(loosen(pattern, finding), finding, report)));
  return (
    loosely(({ kinds, columns }) => ({ kinds, columns })) ??
    loosely(({ columns }, { kind }) => ({ kinds: columns.length > 0 ? [kind] : [], columns }))
  );
}

export const kindsOf = ({ anyOf }: Fact): string[] => [...new Set(anyOf.flatMap(({ kinds }) => kinds))];
