import type { JSX } from "preact";
import type { GridChart } from "../../detect/chart.js";
import { countOf, showCount } from "../../detect/wording.js";

/** With more columns than this, a cell is too narrow for its count. */
const MOST_NUMBERED_COLUMNS = 5;

export function Grid({ chart }: { chart: GridChart }): JSX.Element {
  const { rowLabels, columnLabels, counts } = chart;
  const largest = Math.max(1, ...counts.flat());
  const isDense = columnLabels.length > MOST_NUMBERED_COLUMNS;
  const isMarked = (row: number, column: number): boolean =>
    chart.highlighted?.some((cell) => cell.row === row && cell.column === column) ?? false;
  return (
    <div role="img" aria-label={`Rows by ${chart.rowTitle} and ${chart.columnTitle}`}>
      <p class="axis-title">{chart.rowTitle}</p>
      <div class={isDense ? "count-grid dense" : "count-grid"} style={{ "--columns": columnLabels.length }}>
        {counts.map((cells, row) => (
          <>
            <bdi title={rowLabels[row]}>{rowLabels[row]}</bdi>
            {cells.map((count, column) => (
              <span
                class={isMarked(row, column) ? "marked" : undefined}
                style={{ "--share": Math.sqrt(count / largest) }}
                title={`${rowLabels[row]}, ${columnLabels[column]}: ${countOf(count, "row")}`}
              >
                {!isDense && (count > 0 || isMarked(row, column)) && showCount(count)}
              </span>
            ))}
          </>
        ))}
        <i />
        {columnLabels.map((label) => (
          <bdi class="column-label" title={label}>
            {label}
          </bdi>
        ))}
      </div>
      <p class="axis-title end">{chart.columnTitle}</p>
    </div>
  );
}
