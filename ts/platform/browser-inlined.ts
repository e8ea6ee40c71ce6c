// Chunks behind `import()` are the one way to ship wasm and a worker that needs no help from the user's bundler.

import chunks from "tabsight:inlined";
import type { BrowserAssets } from "./browser-assets.js";

function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let position = 0; position < bytes.length; position++) bytes[position] = binary.charCodeAt(position);
  return bytes;
}

let workerUrl: string | undefined;

export const assets: BrowserAssets = {
  async wasm(module) {
    const { default: packed } = await chunks.wasm[module]();
    const stream = new Blob([fromBase64(packed)]).stream().pipeThrough(new DecompressionStream("gzip"));
    return new Response(stream).arrayBuffer();
  },
  async workerUrl() {
    const { default: script } = await chunks.worker();
    // A blob has the page's origin, so it starts even when this code came from another.
    workerUrl ??= URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
    return workerUrl;
  },
};
