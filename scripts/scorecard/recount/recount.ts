// Recounts exact claims with naive code. Of the product, this folder imports types alone.
import type { Finding, Report } from "../../../ts/index.js";
import type { Cell, PlainTable } from "../tables/table.js";
import type { FindingOfKind, Kind, Recounted, Recounts } from "./recounted.js";
import { RELATION_RECOUNTS } from "./relation-recounts.js";
import { isSameCell, Sheet } from "./sheet.js";
import { STRUCTURE_RECOUNTS } from "./structure-recounts.js";
import { TEXT_RECOUNTS } from "./text-recounts.js";
import { TIME_RECOUNTS } from "./time-recounts.js";
import { VALUE_RECOUNTS } from "./value-recounts.js";

const RECOUNTS: Recounts = {
  ...VALUE_RECOUNTS,
  ...TEXT_RECOUNTS,
  ...STRUCTURE_RECOUNTS,
  ...RELATION_RECOUNTS,
  ...TIME_RECOUNTS,
};

/** Sums in another order differ in their last digits. Whole numbers must be equal. */
const TOLERANCE = 1e-6;

function agrees(claimed: unknown, counted: unknown): boolean {
  if (typeof claimed !== "number" || typeof counted !== "number") return isSameCell(claimed as Cell, counted as Cell);
  if (Number.isInteger(claimed) && Number.isInteger(counted)) return claimed === counted;
  return Math.abs(claimed - counted) <= TOLERANCE * Math.max(Math.abs(counted), 0.1);
}

function differences(claimed: unknown, counted: unknown, path: string): string[] {
  if (counted === undefined) return [];
  if (typeof counted !== "object" || counted === null) {
    return agrees(claimed, counted)
      ? []
      : [`${path} is ${JSON.stringify(claimed)} but counts as ${JSON.stringify(counted)}`];
  }
  const parts = new Map(Object.entries(claimed ?? {}));
  return Object.entries(counted).flatMap(([key, part]) =>
    differences(parts.get(key), part, path ? `${path}.${key}` : key),
  );
}

const countNaively = <Some extends Kind>(
  kind: Some,
  finding: FindingOfKind<Some>,
  sheet: Sheet,
): Recounted<Some> | undefined => RECOUNTS[kind]?.(finding, sheet);

/** How a finding's evidence differs from a naive count, or undefined if there is no way to count it. */
export function recount(finding: Finding, table: PlainTable, report: Report, fileText?: string): string[] | undefined {
  const recounted = countNaively(finding.kind, finding, new Sheet(table, report, finding.evidence.masked, fileText));
  if (!recounted) return undefined;
  const { asserts = {}, examplesFrom, ...counts } = recounted;
  const strayExamples = finding.evidence.exampleRows.filter((row) => examplesFrom && !examplesFrom.includes(row));
  return [
    ...differences(finding.evidence, counts, ""),
    ...Object.keys(asserts).flatMap((assertion) => (asserts[assertion] ? [] : [`it is not so that ${assertion}`])),
    ...strayExamples.map((row) => `row ${row} is no example`),
  ];
}
