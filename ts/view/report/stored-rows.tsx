// The rows that a report carries with it, which are all that can be shown without the table.
import type { JSX } from "preact";
import { placeOfRow } from "../../report/lines.js";
import type { AnyFinding, Report, ReportSource } from "../../report/report.js";
import { type Rows, RowsTable } from "../parts/rows-table.js";

export function numbered(source: ReportSource, rows: number[]): Pick<Rows, "unit" | "numbers"> {
  const places = rows.map((row) => placeOfRow(source, row));
  return { unit: places[0]?.unit ?? "row", numbers: places.map(({ number }) => number) };
}

export function exampleRows(report: Report, { columns, evidence, exampleCells }: AnyFinding): JSX.Element | undefined {
  if (evidence.exampleRows.length === 0) return undefined;
  const rows = {
    ...numbered(report.source, evidence.exampleRows),
    columns: exampleCells ? columns : [],
    cells: exampleCells ?? evidence.exampleRows.map(() => []),
  };
  return <RowsTable rows={rows} label="Example rows" />;
}

export function Preview({ report }: { report: Report }): JSX.Element {
  const cells = report.preview ?? [];
  const rows = {
    ...numbered(report.source, [...cells.keys()]),
    columns: report.columns.map(({ name }) => name),
    cells,
  };
  return (
    <div>
      <div class="heading">
        <h3>The first rows</h3>
      </div>
      <RowsTable rows={rows} label="The first rows" />
    </div>
  );
}
