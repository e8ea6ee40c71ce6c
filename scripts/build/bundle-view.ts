// Rolldown makes the browser's bundles: it knows what a lazy chunk's importer has loaded, so it cuts far fewer chunks.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { transformSync } from "esbuild";
import { type BuildOptions, build, type OutputOptions, type Plugin } from "rolldown";
import { root } from "./root.js";

/** A stylesheet is imported as its text, for a shadow root to adopt. */
const stylesAsText: Plugin = {
  name: "styles-as-text",
  load: {
    filter: { id: /\.css$/ },
    handler: (path) => ({
      code: transformSync(readFileSync(path), { loader: "css", minify: true }).code.trim(),
      moduleType: "text",
    }),
  },
};

/** What every bundle that runs in a browser is built with. */
export const browserOptions = (
  input: BuildOptions["input"],
  output: OutputOptions,
  ...plugins: Plugin[]
): BuildOptions => ({
  cwd: root,
  input,
  platform: "browser",
  transform: { target: "es2022" },
  preserveEntrySignatures: "allow-extension",
  checks: { pluginTimings: false, ineffectiveDynamicImport: false },
  plugins: [stylesAsText, ...plugins],
  output: { minify: true, ...output },
});

/** An entry with all that it imports, as the text of one classic script. */
export async function bundleScript(entry: string): Promise<string> {
  const { output } = await build({ ...browserOptions(entry, { format: "iife" }), write: false });
  return output[0].code;
}

/** Writes `#view-script`, the view as a string, which `toHtml` puts in each file. The other bundles import it. */
export async function bundleView(): Promise<void> {
  const script = await bundleScript("ts/view/standalone.tsx");
  mkdirSync(join(root, "dist"), { recursive: true });
  writeFileSync(join(root, "dist/view-script.js"), `export default ${JSON.stringify(script)};\n`);
}
