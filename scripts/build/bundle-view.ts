import { mkdirSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { type BuildOptions, build, type Plugin, transform } from "esbuild";
import { root } from "./root.js";

/** A stylesheet is imported as its text, for a shadow root to adopt. */
const stylesAsText: Plugin = {
  name: "styles-as-text",
  setup(bundler) {
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { code } = await transform(await readFile(path), { loader: "css", minify: true });
      return { contents: code.trim(), loader: "text" };
    });
  },
};

/** What every bundle that runs in a browser is built with. */
export const browserOptions = (...plugins: Plugin[]): BuildOptions => ({
  absWorkingDir: root,
  bundle: true,
  minify: true,
  platform: "browser",
  format: "esm",
  target: "es2022",
  logLevel: "warning",
  plugins: [stylesAsText, ...plugins],
});

/** An entry with all that it imports, as the text of one classic script. */
export async function bundleScript(entry: string): Promise<string> {
  const { outputFiles } = await build({ ...browserOptions(), entryPoints: [entry], format: "iife", write: false });
  return outputFiles[0].text;
}

/** Writes `#view-script`, the view as a string, which `toHtml` puts in each file. The other bundles import it. */
export async function bundleView(): Promise<void> {
  const script = await bundleScript("ts/view/standalone.tsx");
  mkdirSync(join(root, "dist"), { recursive: true });
  writeFileSync(join(root, "dist/view-script.js"), `export default ${JSON.stringify(script)};\n`);
}
