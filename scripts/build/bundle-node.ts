import { rmSync } from "node:fs";
import { join } from "node:path";
import { build, type OutputOptions } from "rolldown";
import { bundleView } from "./bundle-view.js";
import { root } from "./root.js";

/** Every start would wait for these to be found on disk, and they are tiny. Other libraries stay dependencies. */
const INLINED = /^(comlink|fastest-levenshtein|get-east-asian-width|picocolors)\b/;

const isDependency = (id: string): boolean => /^[a-z@][^:]*$/.test(id) && !id.endsWith(".ts") && !INLINED.test(id);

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
    bundle("cli", "ts/cli/main.ts", { minify: true }),
    bundle("worker", "ts/platform/node-worker.ts", { minify: true, codeSplitting: false }),
  ]);
  return files.flat();
}
