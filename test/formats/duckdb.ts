import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import { scratchFolder } from "../support/scratch.js";

const connection = await (await DuckDBInstance.create()).connect();

/** The rows of a query, as arrays. */
export const query = async (sql) => (await connection.runAndReadAll(`SET TimeZone = 'UTC'; ${sql}`)).getRowsJS();

export async function parquetOf(select, options = "") {
  const path = join(scratchFolder(), "table.parquet");
  await query(`COPY (${select}) TO '${path}' (FORMAT parquet${options && `, ${options}`})`);
  return path;
}
