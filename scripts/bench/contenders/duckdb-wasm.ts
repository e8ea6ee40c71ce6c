import { join } from "node:path";
import duckdb, { type Connection } from "duckdb-wasm";
import { duckdbWasmFolder } from "../peers.js";
import { loadAndSummarize } from "./summarize.js";
import { reportTimings } from "./timing.js";

async function connect(): Promise<Connection> {
  const build = { mainModule: join(duckdbWasmFolder(), "duckdb-eh.wasm") };
  const database = await duckdb.createDuckDB({ mvp: build, eh: build }, new duckdb.VoidLogger(), duckdb.NODE_RUNTIME);
  await database.instantiate();
  return database.connect();
}

await reportTimings(({ path }: { path: string }) => {
  let connection: Connection | undefined;
  return async () => {
    connection ??= await connect();
    await connection.query(loadAndSummarize(path));
  };
});
