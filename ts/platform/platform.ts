import type { Endpoint } from "comlink";
import type { TabsightError } from "../errors/tabsight-error.js";
import type { ReadLazyBytes } from "../pool/kernel-host.js";
import type { ByteSource } from "../read/byte-source.js";

export interface WorkerHandle {
  endpoint: Endpoint;
  /** Whether the worker keeps the process alive. An idle one must not. */
  keepAlive(isBusy: boolean): void;
  end(): void;
}

/** What differs between Node and a page. `#platform` resolves to node.ts or browser.ts. */
export interface Platform {
  cores(): number;
  /** By default, work on fewer bytes than this stays on the calling thread. */
  workersFromBytes: number;
  compileModule(name: string): Promise<WebAssembly.Module>;
  /** `onLost` is called if the worker cannot start, fails or exits. */
  startWorker(onLost: (error: TabsightError) => void): Promise<WorkerHandle>;
  readLazyBytes: ReadLazyBytes;
  /** Unpacks a gzip file, no further than its result is read. */
  gunzip(parts: AsyncGenerator<Uint8Array>): AsyncIterable<Uint8Array>;
  /** Resolves after the event loop has had a turn. */
  nextTask(): Promise<void>;
  /** A pipe comes back as a stream. */
  openFile(path: string | URL): Promise<ByteSource | AsyncIterable<Uint8Array>>;
}
