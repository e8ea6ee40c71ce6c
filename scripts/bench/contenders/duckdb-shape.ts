import { DuckDBConnection } from "@duckdb/node-api";
import { reportTimings } from "./timing.js";

await reportTimings(async ({ path }: { path: string }) => {
  const connection = await DuckDBConnection.create();
  const files = `read_parquet('${path}/**/*.parquet')`;
  return async () => {
    await connection.runAndReadAll(`SELECT count(*) FROM ${files}`);
    await connection.runAndReadAll(`DESCRIBE FROM ${files}`);
  };
});
