import { range } from "d3-array";
import { runCall } from "../../ts/table/call.js";
import { SOURCE_RULES } from "../../ts/table/source-options.js";
import { dataOf, Table } from "../../ts/table/table.js";
import { takeColumns } from "../../ts/table/take-table.js";
import type { Random } from "../scorecard/tables/random.js";

/** Deals a table's rows at random into two, each in the table's order. */
export function halvesOf(table: Table, random: Random): Promise<Table[]> {
  const { columns, source } = dataOf(table);
  const isFirst = random.shuffled(range(table.rowCount).map((row) => row % 2 === 0));
  return runCall({ workers: 0 }, SOURCE_RULES, ({ runner }) => {
    const half = async (side: boolean): Promise<Table> => {
      const rows = Uint32Array.from(range(table.rowCount).filter((row) => isFirst[row] === side));
      return new Table(
        { rowCount: rows.length, source, notes: {}, columns: await takeColumns(columns, rows, runner) },
        0,
      );
    };
    return Promise.all([half(true), half(false)]);
  });
}
