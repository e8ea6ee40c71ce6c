import { basename, join } from "node:path";
import { build, type Plugin } from "esbuild";
import { root } from "../build/root.js";
import { duckdbWasmFolder } from "./peers.js";

type Place = "node" | "browser";

const imports = (place: Place): Plugin => ({
  name: "built-library-and-peers",
  setup(bundler) {
    const library = place === "node" ? join(root, "dist/node/index.js") : "/tabsight/index.js";
    bundler.onResolve({ filter: /\/ts\/index\.js$/ }, () => ({ path: library, external: true }));
    bundler.onResolve({ filter: /^duckdb-wasm$/ }, () => ({
      path: join(duckdbWasmFolder(), place === "node" ? "duckdb-node-blocking.cjs" : "duckdb-browser.mjs"),
      external: place === "node",
    }));
  },
});

/** Turns a file of scripts/ into plain JavaScript that uses the built library, so that no loader is measured. */
export async function bundleScript(script: string, place: Place): Promise<string> {
  // Two folders below the root, as build/root.ts expects.
  const outfile = join(root, "target/scripts", `${basename(script, ".ts")}.js`);
  await build({
    entryPoints: [join(root, "scripts", script)],
    outfile,
    bundle: true,
    format: "esm",
    platform: place,
    packages: place === "node" ? "external" : "bundle",
    plugins: [imports(place)],
    logLevel: "error",
  });
  return outfile;
}
