// The rows that a report carries with it, which are all that can be shown without the table.
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { showList } from "../../detect/wording.js";
import { placeOfRow } from "../../report/lines.js";
import type { AnyFinding, Report, ReportSource } from "../../report/report.js";
import { type Rows, RowsTable } from "../parts/rows-table.js";

const GLIMPSE_ROWS = 4;
const GLIMPSE_COLUMNS = 4;

export function numbered(source: ReportSource, rows: number[]): Pick<Rows, "unit" | "numbers"> {
  const places = rows.map((row) => placeOfRow(source, row));
  return { unit: places[0]?.unit ?? "row", numbers: places.map(({ number }) => number) };
}

export function exampleRows(
  source: ReportSource,
  { columns, evidence, exampleCells }: AnyFinding,
): JSX.Element | undefined {
  if (evidence.exampleRows.length === 0) return undefined;
  const rows = {
    ...numbered(source, evidence.exampleRows),
    columns: exampleCells ? columns : [],
    cells: exampleCells ?? evidence.exampleRows.map(() => []),
  };
  return <RowsTable rows={rows} label="Example rows" />;
}

/** A few rows of a finding's own columns, which show a key or a dependency better than any chart. */
export function Glimpse({ report, finding }: { report: Report; finding: AnyFinding }): JSX.Element | undefined {
  const { evidence, exampleCells } = finding;
  const columns = finding.columns.slice(0, GLIMPSE_COLUMNS);
  const positions = columns.map((name) => report.columns.findIndex((card) => card.name === name));
  const rows = exampleCells ?? report.preview?.map((row) => positions.map((position) => row[position])) ?? [];
  const cells = rows.slice(0, GLIMPSE_ROWS);
  if (columns.length === 0 || cells.length === 0) return undefined;
  const places = numbered(report.source, exampleCells ? evidence.exampleRows : [...cells.keys()]);
  return (
    <div class="picture">
      <RowsTable rows={{ ...places, columns, cells }} label={`A few rows of ${showList(columns)}`} />
    </div>
  );
}

function firstRows({ source, columns, preview: cells = [] }: Report): JSX.Element {
  const rows = { ...numbered(source, [...cells.keys()]), columns: columns.map(({ name }) => name), cells };
  return <RowsTable rows={rows} label="The first rows" />;
}

export function Preview({ report }: { report: Report }): JSX.Element {
  return (
    <div>
      <div class="heading">
        <h3>The first rows</h3>
      </div>
      {useMemo(() => firstRows(report), [report])}
    </div>
  );
}
