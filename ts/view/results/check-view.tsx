import type { JSX } from "preact";
import type { CheckReport, FailingCell, RuleResult } from "../../checks/checks.js";
import { checkHeadline, examplesText, resultText, verdictOf } from "../../checks/result-text.js";
import { countOf } from "../../detect/wording.js";
import { RowsTable } from "../parts/rows-table.js";
import { Sentence } from "../parts/sentence.js";
import { usePages } from "../parts/use-pages.js";

const RESULTS_PER_PAGE = 20;

/** The failing cells, a row of the table to a row. Its other cells are not known. */
function FailingCells({ result: { examples, description } }: { result: RuleResult }): JSX.Element | false {
  const cells = examples.filter(({ row }) => row !== null);
  const places = [...new Map(cells.map((cell) => [cell.row, cell])).values()];
  const columns = [...new Set(cells.map(({ column }) => column))];
  const cellAt = ({ row }: FailingCell, column: string): FailingCell | undefined =>
    cells.find((cell) => cell.row === row && cell.column === column);
  const rows = {
    columns,
    unit: places[0]?.line === undefined ? "row" : "line",
    numbers: places.map(({ row, fileRow, line }) => line ?? (fileRow ?? (row as number)) + 1),
    files: places.map(({ file }) => file),
    cells: places.map((place) => columns.map((column) => cellAt(place, column)?.value)),
  };
  return (
    cells.length > 0 && (
      <div class="picture">
        <RowsTable
          rows={rows}
          label={`Cells that fail: ${description}`}
          isMarked={(row, column) => !!cellAt(places[row], column)}
        />
      </div>
    )
  );
}

function FailedCheck({ result }: { result: RuleResult }): JSX.Element {
  const severity = verdictOf(result);
  return (
    <li class={`finding ${severity}`}>
      <div class="statement">
        <p class="eyebrow">
          <span class="severity">{severity}</span>
          <span>{result.rule.kind}</span>
        </p>
        <p class="claim">
          <Sentence text={resultText(result)} />
        </p>
        {result.examples.some(({ row }) => row === null) && <p>{examplesText(result)}</p>}
        {result.rule.note && <p class="quiet">{result.rule.note}</p>}
      </div>
      <FailingCells result={result} />
    </li>
  );
}

export function CheckView({ outcome }: { outcome: CheckReport }): JSX.Element {
  const passing = outcome.results.filter(({ passed }) => passed);
  const failing = outcome.results.filter(({ passed }) => !passed);
  const [failures, moreFailures] = usePages(failing, RESULTS_PER_PAGE, "failure");
  const [passes, morePasses] = usePages(passing, RESULTS_PER_PAGE, "rule");
  return (
    <div class="stack">
      <h2 class={`verdict ${outcome.passed ? "passed" : "problem"}`}>{checkHeadline(outcome)}</h2>
      {failing.length > 0 && (
        <div>
          <ol class="findings">
            {failures.map((result) => (
              <FailedCheck result={result} />
            ))}
          </ol>
          {moreFailures}
        </div>
      )}
      {passing.length > 0 && (
        <details open={failing.length === 0}>
          <summary>{countOf(passing.length, "rule")} passed</summary>
          <ul class="passes framed">
            {passes.map((result) => (
              <li>{resultText(result)}</li>
            ))}
          </ul>
          {morePasses}
        </details>
      )}
    </div>
  );
}
