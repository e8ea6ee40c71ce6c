import { AsyncDuckDB, type Connection, DuckDBDataProtocol, VoidLogger } from "duckdb-wasm";
import { loadAndSummarize } from "./summarize.js";
import { offerTimings } from "./timing.js";

async function connect(file: File): Promise<Connection> {
  const database = new AsyncDuckDB(new VoidLogger(), new Worker("/duckdb/duckdb-browser-eh.worker.js"));
  await database.instantiate("/duckdb/duckdb-eh.wasm");
  await database.registerFileHandle(file.name, file, DuckDBDataProtocol.BROWSER_FILEREADER, true);
  return database.connect();
}

offerTimings<object>(({ file }) => {
  let connection: Connection | undefined;
  return async () => {
    connection ??= await connect(file);
    await connection.query(loadAndSummarize(file.name));
  };
});
