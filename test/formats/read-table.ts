import { expect } from "vitest";
import { cellAt } from "../../ts/column/cell.js";
import { columnType, rowCountOf } from "../../ts/column/typed-col.js";
import { extractTable } from "../../ts/extract/extract-columns.js";
import { Runner } from "../../ts/pool/runner.js";
import { DEFAULT_LIMITS } from "../../ts/read/limits.js";
import { openSource } from "../../ts/read/open-source.js";

export function withRunner(work, workers = 0) {
  const runner = new Runner(workers);
  return runner.complete(() => work(runner));
}

export const requestOf = (runner, { read = {}, limits = {} } = {}) => ({
  read,
  limits: { ...DEFAULT_LIMITS, ...limits },
  runner,
  onFraction() {},
});

export const cellsOf = (column) => Array.from({ length: rowCountOf(column) }, (_, row) => cellAt(column, row));

/** Reads and extracts a source. `cells()` has each column's values, and `columns` is what a writer takes. */
export const readTable = (source, options = {}) =>
  withRunner(async (runner) => {
    const request = requestOf(runner, options);
    const raw = await (await openSource(source, request)).read(request);
    const columns = await extractTable(raw, runner);
    const typed = columns.map((column) => column.typed);
    return {
      raw,
      typed,
      columns,
      names: raw.columns.map(({ name }) => name),
      types: typed.map(columnType),
      cells: () => typed.map(cellsOf),
    };
  }, options.workers);

/** A match for `rejects.toMatchObject`. */
export const refusal = (code, message) => ({ name: "TabsightError", code, message: expect.stringMatching(message) });
