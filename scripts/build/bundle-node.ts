import { rmSync } from "node:fs";
import { join } from "node:path";
import { type BuildOptions, build } from "esbuild";
import { bundleView } from "./bundle-view.js";
import { root } from "./root.js";

const shared: BuildOptions = {
  absWorkingDir: root,
  bundle: true,
  format: "esm",
  platform: "node",
  target: "node20",
  outdir: "dist/node",
  logLevel: "warning",
};

/** Bundles the library, the command and the worker into dist/node. */
export async function bundleForNode(): Promise<void> {
  await bundleView();
  rmSync(join(root, "dist/node"), { recursive: true, force: true });
  await Promise.all([
    build({
      ...shared,
      entryPoints: { index: "ts/index.ts", cli: "ts/cli/main.ts" },
      splitting: true,
      packages: "external",
      alias: { "#platform": "./ts/platform/node.ts", "#dataset-platform": "./ts/platform/node-datasets.ts" },
    }),
    // One file with no imports to resolve, because every pool start waits for it.
    build({ ...shared, entryPoints: { worker: "ts/platform/node-worker.ts" } }),
  ]);
}
