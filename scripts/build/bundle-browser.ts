import { readdirSync, readFileSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { build, type Plugin } from "esbuild";
import { compress } from "lzma1";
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
  setup(bundler) {
    const namespace = "tabsight";
    bundler.onResolve({ filter: /^tabsight:/ }, ({ path }) => ({ path: path.split(":")[1], namespace }));
    bundler.onLoad({ filter: /^inlined$/, namespace }, () => ({ contents: chunkIndex() }));
    bundler.onLoad({ filter: /./, namespace }, async ({ path }) => {
      const bytes =
        path === "worker" ? Buffer.from(await bundleScript(WORKER_ENTRY)) : readFileSync(join(root, "wasm", path));
      return { contents: packedChunk(path, bytes) };
    });
  },
};

const hostedAssets: Plugin = {
  name: "hosted-assets",
  setup(bundler) {
    bundler.onResolve({ filter: /\/browser-inlined\.js$/ }, () => ({
      path: join(root, "ts/platform/browser-hosted.ts"),
    }));
  },
};

async function bundleLibrary(outdir: string, index: string, assets: Plugin): Promise<void> {
  rmSync(outdir, { recursive: true, force: true });
  await build({
    ...browserOptions(assets),
    entryPoints: { index, element: "ts/element.ts" },
    splitting: true,
    outdir,
  });
}

/** Bundles dist/browser, which carries its wasm and worker, and dist/slim, which leaves them to the caller. */
export async function bundleForBrowser(dist = join(root, "dist")): Promise<void> {
  await Promise.all([
    bundleLibrary(join(dist, "browser"), "ts/index.ts", inlinedAssets),
    bundleLibrary(join(dist, "slim"), "ts/platform/browser-slim.ts", hostedAssets),
  ]);
  await build({
    ...browserOptions(),
    entryPoints: { worker: WORKER_ENTRY },
    format: "iife",
    outdir: join(dist, "slim"),
  });
}

/** The path of every source file in the browser's bundles, for their licence notices. */
export async function bundledFiles(): Promise<string[]> {
  const entryPoints = ["ts/index.ts", "ts/element.ts"];
  const options = { ...browserOptions(inlinedAssets), entryPoints, outdir: "dist", write: false };
  const { metafile } = await build({ ...options, metafile: true });
  return Object.keys(metafile.inputs).map((path) => join(root, path));
}
