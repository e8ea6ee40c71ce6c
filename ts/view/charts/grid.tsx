import { sum } from "d3-array";
import type { JSX } from "preact";
import type { GridChart } from "../../detect/chart.js";
import { showShare } from "../../detect/wording.js";

/** With more columns than this, a cell is too narrow for its number. */
const MOST_NUMBERED_COLUMNS = 5;
/** Under such narrow cells, longer labels stand on end. */
const MOST_LEVEL_LETTERS = 3;

/** The counts are the sample's, and would contradict the claim's. So each is drawn as a share of its line. */
export function Grid({ chart }: { chart: GridChart }): JSX.Element {
  const { rowLabels, columnLabels, counts } = chart;
  const shares = counts.map((line) => line.map((count) => count / (sum(line) || 1)));
  const isDense = columnLabels.length > MOST_NUMBERED_COLUMNS;
  const isTurned = isDense && columnLabels.some(({ length }) => length > MOST_LEVEL_LETTERS);
  const isMarked = (row: number, column: number): boolean =>
    chart.highlighted?.some((cell) => cell.row === row && cell.column === column) ?? false;
  return (
    <div role="img" aria-label={`Rows by ${chart.rowTitle} and ${chart.columnTitle}`}>
      <p class="axis-title">{chart.rowTitle}</p>
      <div class={isDense ? "count-grid dense" : "count-grid"} style={{ "--columns": columnLabels.length }}>
        {shares.map((line, row) => (
          <>
            <bdi title={rowLabels[row]}>{rowLabels[row]}</bdi>
            {line.map((share, column) => (
              <span
                class={isMarked(row, column) ? "marked" : undefined}
                style={share ? { "--share": Math.sqrt(share) } : undefined}
                title={`${rowLabels[row]}, ${columnLabels[column]}: ${showShare(share)} of this line`}
              >
                {!isDense && (share > 0 || isMarked(row, column)) && showShare(share)}
              </span>
            ))}
          </>
        ))}
        <i />
        {columnLabels.map((label) => (
          <bdi class={isTurned ? "column-label turned" : "column-label"} title={label}>
            {label}
          </bdi>
        ))}
      </div>
      <p class="axis-title end">{chart.columnTitle}</p>
    </div>
  );
}
