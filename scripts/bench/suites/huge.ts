import { DuckDBConnection } from "@duckdb/node-api";
import { profile } from "../../../ts/index.js";
import { sizeOf } from "../bench.js";
import { tabsight } from "../contender.js";
import { type Suite, within } from "../suite.js";
import { orders } from "../tables/orders.js";
import { MACROS, queryOf, type Shape } from "../tables/shape.js";
import { floats } from "../tables/shapes.js";
import { type Format, tableFile } from "../tables/table-file.js";
import { excelRace } from "./formats.js";

/** DuckDB's exact counts are slow at this size, so only these many columns, spread over the table, are compared. */
const CHECKED_COLUMNS = 5;

async function assertExactCards(path: string, shape: Shape): Promise<void> {
  const { overview, columns } = await profile(path, { budget: "quick" });
  const connection = await DuckDBConnection.create();
  await connection.run(MACROS);
  for (const { name, missing, distinct } of columns.filter((_, at) => at % (columns.length / CHECKED_COLUMNS) === 0)) {
    const counts = `count(*), count(*) - count("${name}"), count(DISTINCT "${name}")`;
    const [expected] = (await connection.runAndReadAll(`SELECT ${counts} FROM (${queryOf(shape)})`)).getRows();
    const found = [overview.rowCount, missing, distinct];
    if (String(found) !== String(expected)) {
      throw new Error(`Rows, missing and distinct of ${name} are ${found}, where DuckDB counts ${expected}.`);
    }
  }
  connection.closeSync();
}

export const hugeTables: Suite = {
  name: "huge",
  title: "Huge tables",
  optIn: true,
  async *run(bench) {
    const tables: [work: string, shape: Shape, format: Format][] = [
      ["2M by 200 floats, Arrow", floats(bench.rows(2e6), 200), "arrow"],
      ["26M by 20 CSV", orders(bench.rows(26e6)), "csv"],
    ];
    for (const [work, shape, format] of tables) {
      const path = await tableFile(shape, format);
      const timing = await bench.time(tabsight, { path }, 0);
      await assertExactCards(path, shape);
      const note = `${timing.value.toFixed(1)} s; counts agree with DuckDB`;
      yield { ...within(`${work}: growth of peak memory`, timing.growth, sizeOf(path)), note };
    }
    yield await excelRace(bench, "1M rows", 1e6, 0);
  },
};
