import { range } from "d3-array";
import type { JSX } from "preact";
import type { Cell } from "../../column/cell.js";
import { cellText } from "./cell-text.js";
import { usePages } from "./use-pages.js";
import { usePrinting } from "./use-printing.js";

const COLUMNS_PER_PAGE = 24;
/** Paper does not scroll, so a wider table goes on below. */
const COLUMNS_ACROSS_PAPER = 10;

export interface Rows {
  columns: string[];
  /** What `numbers` count: a file's lines, or a table's rows. */
  unit: string;
  numbers: number[];
  /** In a dataset, the file that each number counts in. */
  files?: (string | undefined)[];
  /** A cell that is undefined is not known, and is left blank. */
  cells: (Cell | undefined)[][];
}

interface RowsTableProps {
  rows: Rows;
  label: string;
  isMarked?(row: number, column: string): boolean;
}

/** The columns of `rows` at these positions. */
function Sheet({ rows, label, isMarked, positions }: RowsTableProps & { positions: number[] }): JSX.Element {
  const columns = positions.map((position) => ({
    position,
    name: rows.columns[position],
    alignment: rows.cells.some((cells) => typeof cells[position] === "number") ? "number" : "",
  }));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so a keyboard must reach it.
    <section class="scroller framed" tabIndex={0} aria-label={label}>
      <table class="rows">
        <thead>
          <tr>
            <th class="number">{rows.unit}</th>
            {columns.map(({ name, alignment }) => (
              <th class={alignment}>{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.cells.map((cells, row) => (
            <tr>
              <th class="number">{[rows.files?.[row], rows.numbers[row]].filter(Boolean).join(", ")}</th>
              {columns.map(({ position, name, alignment }) => (
                <td class={isMarked?.(row, name) ? `${alignment} marked` : alignment}>{cellText(cells[position])}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

export function RowsTable(props: RowsTableProps): JSX.Element {
  const [positions, more] = usePages([...props.rows.columns.keys()], COLUMNS_PER_PAGE, "column");
  const across = usePrinting() ? COLUMNS_ACROSS_PAPER : positions.length;
  const sheets = Math.ceil(positions.length / across) || 1;
  return (
    <>
      {range(sheets).map((sheet) => (
        <Sheet {...props} positions={positions.slice(sheet * across, (sheet + 1) * across)} />
      ))}
      {more}
    </>
  );
}
