import { rmSync } from "node:fs";
import { join } from "node:path";
import { build, type OutputOptions } from "rolldown";
import { bundleView } from "./bundle-view.js";
import { root } from "./root.js";

/** Every start would wait for these to be found on disk, and they are tiny. Other libraries stay dependencies. */
const INLINED = /^(comlink|fastest-levenshtein|get-east-asian-width|picocolors)\b/;

const isDependency = (id: string): boolean => /^[a-z@][^:]*$/.test(id) && !id.endsWith(".ts") && !INLINED.test(id);

/** These start sooner than modules do, and Node 20 can keep only their bytecode. */
const CLASSIC_SCRIPTS: OutputOptions = {
  format: "cjs",
  dynamicImportInCjs: false,
  entryFileNames: "[name].cjs",
  minify: true,
};

/** Each entry is built alone, so that all it needs at the start is in one file. */
async function bundle(name: string, entry: string, options: OutputOptions = {}): Promise<string[]> {
  const { output } = await build({
    cwd: root,
    input: { [name]: entry },
    platform: "node",
    external: isDependency,
    transform: { target: "node20" },
    preserveEntrySignatures: "allow-extension",
    checks: { pluginTimings: false, ineffectiveDynamicImport: false },
    output: { dir: "dist/node", chunkFileNames: `${name}-[name].js`, ...options },
  });
  return output.flatMap((chunk) => (chunk.type === "chunk" ? chunk.moduleIds : []));
}

/** Bundles the library, the command and the worker into dist/node, and gives the paths of the files that went in. */
export async function bundleForNode(): Promise<string[]> {
  await bundleView();
  rmSync(join(root, "dist/node"), { recursive: true, force: true });
  const files = await Promise.all([
    bundle("index", "ts/index.ts"),
    bundle("cli", "ts/cli/launch.ts", CLASSIC_SCRIPTS),
    bundle("cli-main", "ts/cli/main.ts", { ...CLASSIC_SCRIPTS, chunkFileNames: "cli-[name].cjs" }),
    bundle("worker", "ts/platform/node-worker.ts", { ...CLASSIC_SCRIPTS, codeSplitting: false }),
  ]);
  return files.flat();
}
