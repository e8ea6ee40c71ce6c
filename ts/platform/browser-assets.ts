/** Where a page gets the wasm and the worker: inlined, or in the slim build hosted by the caller. */
export interface BrowserAssets {
  wasm(module: string): Promise<BufferSource>;
  workerUrl(): Promise<string>;
}
