import { DuckDBConnection } from "@duckdb/node-api";

/** Whether two Parquet files hold the same cells, whatever types each tool stores them in. */
export async function parityText(ours: string, theirs: string): Promise<string> {
  const connection = await DuckDBConnection.create();
  const query = async (sql: string) => (await connection.runAndReadAll(sql)).getRowsJS();
  const shapeOf = async (path: string) => ({
    columns: await query(`DESCRIBE FROM '${path}'`),
    rows: (await query(`SELECT count(*) FROM '${path}'`))[0][0],
  });
  try {
    const [a, b] = [await shapeOf(ours), await shapeOf(theirs)];
    const [names, theirNames] = [a, b].map(({ columns }) => columns.map(([name]) => name).join(", "));
    if (names !== theirNames) return `their columns are ${theirNames}`;
    if (a.rows !== b.rows) return `they have ${b.rows} rows, not ${a.rows}`;
    const differences = a.columns.map(([name, type]) => {
      const [cell, theirCell] = [`a."${name}"`, `try_cast(b."${name}" AS ${type === "BIGINT" ? "DOUBLE" : type})`];
      // Quartiles and fences may differ in a float's last digit.
      const isNear = type === "DOUBLE" ? `coalesce(abs(${cell} - ${theirCell}) < 1e-9, false)` : "false";
      return `count_if(${cell} IS DISTINCT FROM ${theirCell} AND NOT ${isNear})`;
    });
    const [counts] = await query(`SELECT ${differences} FROM '${ours}' a POSITIONAL JOIN '${theirs}' b`);
    const differing = counts.flatMap((count, at) => (Number(count) > 0 ? [`${count} of ${a.columns[at][0]}`] : []));
    return differing.length > 0 ? `cells differ: ${differing.join(", ")}` : "every cell agrees";
  } finally {
    connection.closeSync();
  }
}
