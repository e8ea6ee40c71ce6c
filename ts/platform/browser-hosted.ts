import { TabsightError } from "../errors/tabsight-error.js";
import type { BrowserAssets } from "./browser-assets.js";

export interface AssetUrls {
  /** Where the page's own origin serves `tabsight/slim/worker.js`. */
  worker: string | URL;
  /** Where `tabsight/wasm/<module>.wasm` is served. A CSV needs only `core`. */
  wasm(module: string): string | URL;
}

let hosted: AssetUrls | undefined;

/** Tells the slim build where its wasm and worker are served. Call it before anything else. */
export function hostAssets(urls: AssetUrls): void {
  hosted = urls;
}

function hostedUrls(): AssetUrls {
  if (hosted) return hosted;
  const message = "tabsight/slim holds no wasm or worker. Call `hostAssets` first, or import from tabsight.";
  throw new TabsightError("INVALID_OPTION", message);
}

export const assets: BrowserAssets = {
  async wasm(module) {
    const url = hostedUrls().wasm(module);
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${url} answered with status ${response.status}`);
    return response.arrayBuffer();
  },
  workerUrl: async () => String(hostedUrls().worker),
};
