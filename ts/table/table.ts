import type { Table as ArrowTable } from "apache-arrow";
import { checkOptions, isBoolean, wholeNumberIn } from "../errors/option-rules.js";
import { TabsightError } from "../errors/tabsight-error.js";
import { columnPosition } from "../errors/unknown-name.js";
import { byteWeight } from "../pool/blocks.js";
import type { Runner } from "../pool/runner.js";
import type { CsvOptions } from "../write/write-csv.js";
import { runCall } from "./call.js";
import { Column } from "./column.js";
import { type RowObject, rowObjects } from "./row-objects.js";
import { declaredSorted, type SortOptions, sortedBy } from "./sort-table.js";
import { SOURCE_RULES } from "./source-options.js";
import { columnNamesOf, type TableData } from "./table-data.js";

export interface RowRange {
  offset?: number;
  limit?: number;
}

const openTables = new WeakMap<Table, TableData>();

export function dataOf(table: Table): TableData {
  const data = openTables.get(table);
  if (data) return data;
  throw new TabsightError("TABLE_CLOSED", "This table has been closed. Open its source again.");
}

/** Rows that have been read once. A table never changes: `sort` and `setSorted` give another. */
export class Table {
  readonly rowCount: number;
  readonly columnNames: readonly string[];
  readonly #workers?: number;
  readonly #columns = new Map<string, Column>();

  /** @internal */
  constructor(data: TableData, workers?: number) {
    this.rowCount = data.rowCount;
    this.columnNames = Object.freeze(columnNamesOf(data));
    this.#workers = workers;
    openTables.set(this, data);
  }

  /** Lets go of the rows. */
  close(): void {
    openTables.delete(this);
    this.#columns.clear();
  }

  column(name: string): Column {
    const known = this.#columns.get(name);
    if (known) return known;
    const position = columnPosition(name, this.columnNames);
    const column = new Column({
      column: () => dataOf(this).columns[position],
      run: (work) => this.#run((_, runner) => work(runner)),
    });
    this.#columns.set(name, column);
    return column;
  }

  /** The rows in order of one column, which is flagged as sorted. Ties keep their order; missing values come last. */
  sort(name: string, options: SortOptions = {}): Promise<Table> {
    return this.#ordered(sortedBy, name, options);
  }

  /** Declares a column sorted. That is checked once, and the error names the first row out of order. */
  setSorted(name: string, options: SortOptions = {}): Promise<Table> {
    return this.#ordered(declaredSorted, name, options);
  }

  /** Cells are written as in a report: dates as ISO 8601, and numbers that JSON cannot hold as their digits. */
  toObjects(range: RowRange = {}): Promise<RowObject[]> {
    return this.#run((data, runner) => {
      checkOptions(range, { offset: wholeNumberIn(0), limit: wholeNumberIn(0) });
      const { offset = 0, limit = Infinity } = range;
      const length = Math.min(limit, data.rowCount - offset);
      return rowObjects(
        data,
        Array.from({ length }, (_, place) => offset + place),
        runner,
      );
    });
  }

  toArrow(): Promise<ArrowTable> {
    return this.#run(async ({ columns }, runner) => {
      const { toArrowTable } = await import("../write/to-arrow-table.js");
      return toArrowTable(columns, runner);
    });
  }

  /** Text that a spreadsheet would run as a formula is escaped, unless `escapeFormulas` is false. */
  toCsv(options: CsvOptions = {}): Promise<Blob> {
    return this.#run(async ({ columns }, runner) => {
      checkOptions(options, { escapeFormulas: isBoolean });
      const { writeCsv } = await import("../write/write-csv.js");
      return (await writeCsv(columns, runner, options)).blob;
    });
  }

  /** An Arrow IPC file. */
  toArrowFile(): Promise<Blob> {
    return this.#run(async ({ columns }, runner) =>
      (await import("../write/write-arrow.js")).writeArrow(columns, runner),
    );
  }

  toParquet(): Promise<Blob> {
    return this.#run(async ({ columns }, runner) =>
      (await import("../write/write-parquet.js")).writeParquet(columns, runner),
    );
  }

  toXlsx(): Promise<Blob> {
    return this.#run(async ({ columns }, runner) =>
      (await import("../write/write-xlsx.js")).writeXlsx(columns, runner),
    );
  }

  #ordered(order: typeof sortedBy, name: string, options: SortOptions): Promise<Table> {
    return this.#run(async (data, runner) => {
      checkOptions(options, { descending: isBoolean });
      const position = columnPosition(name, this.columnNames);
      return new Table(await order(data, position, options.descending ?? false, runner), this.#workers);
    });
  }

  #run<Result>(work: (data: TableData, runner: Runner) => Promise<Result>): Promise<Result> {
    return runCall({ workers: this.#workers }, SOURCE_RULES, ({ runner }) => {
      const data = dataOf(this);
      runner.expect(byteWeight(data.columns.map(({ typed }) => typed.chunks)));
      return work(data, runner);
    });
  }
}
