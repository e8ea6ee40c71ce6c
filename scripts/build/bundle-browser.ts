import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { compress } from "lzma1";
import { build, type Plugin } from "rolldown";
import { browserOptions, bundleScript } from "./bundle-view.js";
import { root } from "./root.js";

const WORKER_ENTRY = "ts/platform/browser-worker.ts";
/** Higher levels only widen a window that already holds the whole module. */
const LZMA_LEVEL = 7;

function chunkIndex(): string {
  const modules = readdirSync(join(root, "wasm")).filter((file) => file.endsWith(".wasm"));
  const loaders = modules.map((file) => `"${basename(file, ".wasm")}": () => import("tabsight:${file}")`);
  return `export default { worker: () => import("tabsight:worker"), wasm: { ${loaders.join(", ")} } };`;
}

/** What every profile downloads is worth LZMA. The other modules are larger, and the browser unpacks gzip sooner. */
function packedChunk(name: string, bytes: Uint8Array): string {
  const packing = ["worker", "core.wasm"].includes(name) ? "lzma" : "gzip";
  const packed = packing === "lzma" ? compress(bytes, LZMA_LEVEL) : gzipSync(bytes, { level: 9 });
  return `export const packing = "${packing}", base64 = "${Buffer.from(packed).toString("base64")}";`;
}

/** Serves `tabsight:inlined`, and the chunks that it loads. */
export const inlinedAssets: Plugin = {
  name: "inlined-assets",
  resolveId: { filter: { id: /^tabsight:/ }, handler: (id) => id.replace(":", ":/") },
  load: {
    filter: { id: /^tabsight:/ },
    async handler(id) {
      const name = basename(id);
      if (name === "inlined") return chunkIndex();
      const isWorker = name === "worker";
      const bytes = isWorker ? Buffer.from(await bundleScript(WORKER_ENTRY)) : readFileSync(join(root, "wasm", name));
      return { code: packedChunk(name, bytes), moduleType: "js" };
    },
  },
};

const hostedAssets: Plugin = {
  name: "hosted-assets",
  resolveId: { filter: { id: /\/browser-inlined\.js$/ }, handler: () => join(root, "ts/platform/browser-hosted.ts") },
};

async function bundleLibrary(dir: string, index: string, assets: Plugin): Promise<void> {
  rmSync(dir, { recursive: true, force: true });
  await build(browserOptions({ index, element: "ts/element.ts" }, { dir }, assets));
}

/** Bundles dist/browser, which carries its wasm and worker, and dist/slim, which leaves them to the caller. */
export async function bundleForBrowser(dist = join(root, "dist")): Promise<void> {
  await Promise.all([
    bundleLibrary(join(dist, "browser"), "ts/index.ts", inlinedAssets),
    bundleLibrary(join(dist, "slim"), "ts/platform/browser-slim.ts", hostedAssets),
  ]);
  writeFileSync(join(dist, "slim/worker.js"), await bundleScript(WORKER_ENTRY));
}

/** The path of every source file in the browser's bundles, for their licence notices. */
export async function bundledFiles(): Promise<string[]> {
  const { output } = await build({
    ...browserOptions(["ts/index.ts", "ts/element.ts"], {}, inlinedAssets),
    write: false,
  });
  return output.flatMap((chunk) => (chunk.type === "chunk" ? chunk.moduleIds : []));
}
