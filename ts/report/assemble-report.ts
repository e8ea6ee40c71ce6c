import type { Cell } from "../column/cell.js";
import type { PassContext } from "../detect/detector.js";
import type { Finding } from "../detect/registry.js";
import type { PassOutcome } from "../detect/run-passes.js";
import type { Frame, IndexedColumn } from "../frame/frame.js";
import type { LineMap } from "../read/raw-table.js";
import { clippedCell, columnCard } from "./column-card.js";
import { coverageOf } from "./coverage.js";
import { headline } from "./headline.js";
import { linesOfRows } from "./lines.js";
import { plainJson } from "./plain-json.js";
import { rankFindings } from "./rank-findings.js";
import { type AnyFinding, type ColumnCard, type Overview, type Report, SCHEMA_VERSION } from "./report.js";
import { MOST_EXAMPLE_LETTERS, wordFindings } from "./word-findings.js";

export interface ReportParts {
  context: PassContext;
  passes: readonly PassOutcome[];
  duplicateRows: number;
  redact: boolean;
  lineMap?: LineMap;
}

const PREVIEW_ROWS = 10;
/** A very wide table's preview has fewer rows. */
const MOST_PREVIEW_CELLS = 5000;

export async function assembleReport(parts: ReportParts): Promise<Report> {
  const { context, passes, redact, lineMap } = parts;
  const { frame, runner } = context;
  const ranked = rankFindings(
    passes.flatMap(({ detector, findings }) => findings.map((draft) => ({ detector, draft }))),
  );
  const findings = await wordFindings(ranked, redact);
  const columns: ColumnCard[] = [];
  for (const column of frame.allColumns) {
    if (columns.push(columnCard(column, redact)) % 64 === 0) await runner.pause();
  }
  const preview = redact ? undefined : previewOf(frame);
  const named = [...(preview?.keys() ?? []), ...findings.flatMap(({ evidence }) => evidence.exampleRows)];
  const lines = linesOfRows(lineMap, named);
  const associations = passes.find((pass) => pass.associations)?.associations;
  return {
    schemaVersion: SCHEMA_VERSION,
    overview: overviewOf(parts, findings),
    source: plainJson({ ...frame.source, lines }),
    columns,
    findings: findings as Finding[],
    coverage: coverageOf(frame, passes, ranked),
    ...(associations && { associations: plainJson(associations) }),
    ...(preview && { preview }),
  };
}

function overviewOf({ context, duplicateRows, redact }: ReportParts, findings: readonly AnyFinding[]): Overview {
  const { frame, budget, target } = context;
  const namesOf = (columns: readonly IndexedColumn[] = []): string[] | undefined =>
    columns.length > 0 ? columns.map(({ name }) => name) : undefined;
  return plainJson({
    rowCount: frame.rowCount,
    columnCount: frame.allColumns.length,
    duplicateRows,
    headline: headline(frame, findings, redact),
    missingCells: frame.allColumns.reduce((count, { raw }) => count + raw.missing, 0),
    budget,
    target: target?.name,
    time: namesOf(frame.time?.columns),
    entity: namesOf(frame.time?.entity),
    unusedHints: frame.unusedHints.length > 0 ? [...frame.unusedHints] : undefined,
    redacted: redact || undefined,
  });
}

function previewOf({ rowCount, allColumns }: Frame): Cell[][] {
  const length = Math.min(rowCount, PREVIEW_ROWS, Math.ceil(MOST_PREVIEW_CELLS / allColumns.length));
  return Array.from({ length }, (_, row) =>
    allColumns.map(({ raw }) => clippedCell(raw.column, row, MOST_EXAMPLE_LETTERS)),
  );
}
