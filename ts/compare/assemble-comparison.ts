import type { Coverage } from "../detect/finding.js";
import { countOf } from "../detect/wording.js";
import { countLeftOut, datasetProblemsOf } from "../read/dataset-problem.js";
import { columnCard } from "../report/column-card.js";
import { linesOfRows } from "../report/lines.js";
import { plainJson } from "../report/plain-json.js";
import { MOST_FINDINGS, rankFindings } from "../report/rank-findings.js";
import { SCHEMA_VERSION } from "../report/report.js";
import { wordFindings } from "../report/word-findings.js";
import { type Both, mapBoth } from "./both.js";
import type { ColumnPair } from "./column-pair.js";
import type { ComparedColumn, ComparedTable, Comparison } from "./comparison.js";
import type { Change } from "./kinds.js";
import { overlayOf } from "./overlay.js";
import type { PassFindings, Setting } from "./passes.js";
import { type Treatment, treatmentOf } from "./value-changes.js";

export async function assembleComparison(
  setting: Setting,
  allPairs: readonly ColumnPair[],
  passes: ReadonlyMap<string, PassFindings>,
  redact: boolean,
): Promise<Comparison> {
  const found = [...passes.values()].flatMap((pass) => pass.found);
  const findings = (await wordFindings(rankFindings(found), redact)) as Change[];
  const tables = mapBoth(setting.tables, ({ frame, data: { lineMap } }, side): ComparedTable => {
    const named = side === "after" ? findings.flatMap(({ evidence }) => evidence.exampleRows) : [];
    const lines = linesOfRows(lineMap, named);
    return { rowCount: frame.rowCount, columnCount: frame.allColumns.length, source: { ...frame.source, lines } };
  });
  const ranking: Omit<Coverage, "pass"> =
    found.length > findings.length
      ? { status: "capped", reason: `a comparison holds ${MOST_FINDINGS} findings` }
      : { status: "exact" };
  const isCutShort = [...passes.values()].some(({ status }) => status === "skipped");
  return plainJson({
    schemaVersion: SCHEMA_VERSION,
    headline:
      headlineOf(tables, found.length) +
      filesLeftOut(setting) +
      (isCutShort ? " The deadline cut the search short." : ""),
    redacted: redact || undefined,
    ...tables,
    columns: await comparedColumns(setting, allPairs, redact),
    findings,
    coverage: [
      ...Array.from(passes, ([pass, { found: _, ...coverage }]) => ({ pass, ...coverage })),
      ...columnsLeftOut(setting),
      { pass: "ranking", ...ranking, counts: { found: found.length, reported: findings.length } },
    ],
  });
}

function headlineOf(tables: Both<ComparedTable>, changes: number): string {
  const { before, after } = mapBoth(
    tables,
    ({ rowCount, columnCount }) => `${countOf(rowCount, "row")} by ${countOf(columnCount, "column")}`,
  );
  return `${changes > 0 ? countOf(changes, "change") : "No change"} found, from ${before} to ${after}.`;
}

function filesLeftOut({ tables }: Setting): string {
  const { before, after } = mapBoth(tables, ({ data }, side) => {
    const count = countLeftOut(datasetProblemsOf(data.notes));
    return count > 0
      ? ` The ${side === "before" ? "first" : "second"} table leaves out ${countOf(count, "file")}.`
      : "";
  });
  return before + after;
}

async function comparedColumns(
  { tables, matching, runner }: Setting,
  allPairs: readonly ColumnPair[],
  redact: boolean,
): Promise<ComparedColumn[]> {
  const pairOf = new Map(allPairs.map((pair) => [pair.after, pair]));
  const columns: ComparedColumn[] = [];
  for (const column of tables.after.frame.allColumns) {
    await runner.pause();
    const pair = pairOf.get(column);
    const before = pair && columnCard(pair.before, redact);
    const chart = pair && !redact ? overlayOf(pair) : undefined;
    columns.push({ name: column.name, before, after: columnCard(column, redact), chart });
  }
  return [
    ...columns,
    ...matching.unmatched.before.map((column) => ({ name: column.name, before: columnCard(column, redact) })),
  ];
}

function columnsLeftOut({ pairs, excluded }: Setting): Coverage[] {
  const treated = (treatment: Treatment): string[] =>
    pairs.filter((pair) => treatmentOf(pair) === treatment).map(({ after }) => after.name);
  const entries = [
    {
      pass: "serial-columns",
      reason: "row numbers, ids and calendar parts are expected to move",
      columns: treated("serials"),
    },
    {
      pass: "incomparable-columns",
      reason: "their values are nested, of two types, or absent",
      columns: treated("incomparable"),
    },
    { pass: "excluded-columns", reason: "excluded by a hint", columns: [...excluded] },
  ];
  return entries
    .filter(({ columns }) => columns.length > 0)
    .map(({ pass, ...why }) => ({ pass, status: "skipped", ...why }));
}
