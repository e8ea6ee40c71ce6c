/** Where a page gets the wasm and the worker: inlined, or in the slim build hosted by the caller. */
export interface BrowserAssets {
  wasm(module: string): Promise<ArrayBuffer>;
  workerUrl(): Promise<string>;
}
