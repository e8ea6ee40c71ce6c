import { DuckDBConnection } from "@duckdb/node-api";
import { loadAndSummarize } from "./summarize.js";
import { reportTimings } from "./timing.js";

await reportTimings(({ path }: { path: string }) => {
  let connection: DuckDBConnection | undefined;
  return async () => {
    connection ??= await DuckDBConnection.create();
    await connection.runAndReadAll(loadAndSummarize(path));
  };
});
