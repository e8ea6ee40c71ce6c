// Chunks behind `import()` are the one way to ship wasm and a worker that needs no help from the user's bundler.

import chunks, { type PackedChunk } from "tabsight:inlined";
import type { BrowserAssets } from "./browser-assets.js";
import { unpackLzma } from "./browser-lzma.js";
import { nextTask } from "./browser-next-task.js";

function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let position = 0; position < bytes.length; position++) bytes[position] = binary.charCodeAt(position);
  return bytes;
}

async function unpack({ packing, base64 }: PackedChunk): Promise<BufferSource> {
  const packed = fromBase64(base64);
  if (packing === "lzma") return unpackLzma(packed, nextTask);
  return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream(packing))).arrayBuffer();
}

let workerUrl: Promise<string> | undefined;

export const assets: BrowserAssets = {
  wasm: (module) => chunks.wasm[module]().then(unpack),
  async workerUrl() {
    const chunk = await chunks.worker();
    // A blob has the page's origin, so it starts even when this code came from another.
    workerUrl ??= unpack(chunk).then((script) => URL.createObjectURL(new Blob([script], { type: "text/javascript" })));
    return workerUrl;
  },
};
