import type { JSX } from "preact";
import type { Cell } from "../../column/cell.js";
import { clip } from "../../detect/wording.js";
import { visibleText } from "../../report/visible-text.js";
import { usePages } from "./use-pages.js";

const COLUMNS_PER_PAGE = 40;
const MOST_CELL_LETTERS = 200;

export interface Rows {
  columns: string[];
  /** What `numbers` count: a file's lines, or a table's rows. */
  unit: string;
  numbers: number[];
  cells: Cell[][];
}

export function CellText({ cell }: { cell: Cell }): JSX.Element {
  if (cell === null) return <span class="absent">missing</span>;
  // White space at the ends, or alone, is often the very fault, and would not show.
  const text = visibleText(clip(String(cell), MOST_CELL_LETTERS)).replace(/^\s+|\s+$/g, (space) =>
    "␣".repeat(space.length),
  );
  return text ? <bdi>{text}</bdi> : <span class="absent">empty</span>;
}

interface RowsTableProps {
  rows: Rows;
  label: string;
  isMarked?(row: number, column: string): boolean;
}

export function RowsTable({ rows, label, isMarked }: RowsTableProps): JSX.Element {
  const [columns, more] = usePages(rows.columns, COLUMNS_PER_PAGE, "column");
  const alignment = columns.map((_, column) =>
    rows.cells.some((cells) => typeof cells[column] === "number") ? "number" : "",
  );
  return (
    <>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so a keyboard must reach it. */}
      <section class="scroller framed" tabIndex={0} aria-label={label}>
        <table class="rows">
          <thead>
            <tr>
              <th class="number">{rows.unit}</th>
              {columns.map((name, column) => (
                <th class={alignment[column]}>{name}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.cells.map((cells, row) => (
              <tr>
                <th class="number">{rows.numbers[row]}</th>
                {columns.map((name, column) => (
                  <td class={`${alignment[column]} ${isMarked?.(row, name) ? "marked" : ""}`}>
                    <CellText cell={cells[column]} />
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      {more}
    </>
  );
}
