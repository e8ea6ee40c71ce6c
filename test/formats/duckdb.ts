import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import { onTestFinished } from "vitest";

let connection;

/** The rows of a query, as arrays. */
export async function query(sql) {
  connection ??= DuckDBInstance.create().then((instance) => instance.connect());
  return (await (await connection).runAndReadAll(`SET TimeZone = 'UTC'; ${sql}`)).getRowsJS();
}

/** A path in a folder that is removed when the test ends. */
export function scratchPath(name) {
  const folder = mkdtempSync(join(tmpdir(), "tabsight-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return join(folder, name);
}

export async function parquetOf(select, options = "") {
  const path = scratchPath("table.parquet");
  await query(`COPY (${select}) TO '${path}' (FORMAT parquet${options && `, ${options}`})`);
  return path;
}
