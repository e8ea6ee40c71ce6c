/** The part of DuckDB-wasm that is used. It is no dependency: bundle-script.ts finds it among the peers. */
declare module "duckdb-wasm" {
  export interface Connection {
    query(sql: string): unknown;
  }
  export class VoidLogger {}
  export const DuckDBDataProtocol: { BROWSER_FILEREADER: number };
  export class AsyncDuckDB {
    constructor(logger: VoidLogger, worker: Worker);
    instantiate(module?: string): Promise<unknown>;
    registerFileHandle(name: string, file: File, protocol: number, isDirect: boolean): Promise<void>;
    connect(): Promise<Connection>;
  }
  const blocking: {
    VoidLogger: typeof VoidLogger;
    NODE_RUNTIME: unknown;
    createDuckDB(builds: object, logger: VoidLogger, runtime: unknown): Promise<AsyncDuckDB>;
  };
  export default blocking;
}
