import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { showCount } from "../../detect/wording.js";
import type { AnyFinding, Report } from "../../report/report.js";
import { Choice } from "../parts/choice.js";
import { RowsTable } from "../parts/rows-table.js";
import { useResult } from "../parts/use-result.js";
import { exampleRows, numbered } from "../report/stored-rows.js";
import { loadEngine } from "./load-engine.js";
import type { Session } from "./session.js";

const ROWS_PER_PAGE = 10;
const SIDES = [
  ["Rows that break it", true],
  ["Rows that show it", false],
] as const;

interface FindingRowsProps {
  session: Session;
  report: Report;
  finding: AnyFinding;
}

/** Every row behind a finding, a page at a time, with the finding's own columns first. */
export function FindingRows({ session, report, finding }: FindingRowsProps): JSX.Element {
  const hasExceptions = finding.evidence.exceptions > 0;
  const [{ breaking, offset }, setPage] = useState({ breaking: hasExceptions, offset: 0 });
  const { value, error, isPending } = useResult(
    async (signal) => {
      const { hints, budget, detectors, workers } = session.options;
      const [{ findingRows }, table] = await Promise.all([loadEngine(), session.table()]);
      const page = { breaking, offset, limit: ROWS_PER_PAGE };
      return { offset, ...(await findingRows(table, finding, { hints, budget, detectors, workers, signal, ...page })) };
    },
    [breaking, offset],
  );
  if (!value) {
    return (
      <>
        {exampleRows(report.source, finding)}
        <p class="pager quiet" role="status">
          {error?.message ?? "Finding the rest…"}
        </p>
      </>
    );
  }

  const { rows, count } = value;
  const columns = [...new Set([...finding.columns, ...report.columns.map(({ name }) => name)])];
  const lines = rows.flatMap(({ row, line }) => (line === undefined ? [] : [{ row, line }]));
  const places = numbered(
    { ...report.source, lines },
    rows.map(({ row }) => row),
  );
  const cells = rows.map((row) => columns.map((name) => row.cells[name]));
  const turn = (label: string, to: number): JSX.Element => (
    <button type="button" disabled={to < 0 || to >= count} onClick={() => setPage({ breaking, offset: to })}>
      {label}
    </button>
  );
  return (
    <div aria-busy={isPending}>
      <RowsTable
        rows={{ ...places, columns, cells }}
        label={`Rows of: ${finding.claim}`}
        isMarked={(_, name) => finding.columns.includes(name)}
      />
      <div class="pager">
        <span class="quiet" role="status">
          {count === 0
            ? "No rows"
            : `${showCount(value.offset + 1)} to ${showCount(value.offset + rows.length)} of ${showCount(count)}`}
        </span>
        {hasExceptions && (
          <Choice
            label="Which rows"
            isBare
            options={SIDES}
            value={breaking}
            onChoose={(side) => setPage({ breaking: side, offset: 0 })}
          />
        )}
        {count > ROWS_PER_PAGE && [turn("Previous", offset - ROWS_PER_PAGE), turn("Next", offset + ROWS_PER_PAGE)]}
      </div>
    </div>
  );
}
