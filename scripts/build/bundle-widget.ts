// Builds the notebook widget. It is loaded from a blob URL, where no import resolves, so it is one file.
import { build } from "esbuild";
import { inlinedAssets } from "./bundle-browser.js";
import { browserOptions, bundleView } from "./bundle-view.js";

await bundleView();
await build({
  ...browserOptions(inlinedAssets),
  entryPoints: ["ts/view/widget.ts"],
  outfile: "python/tabsight/widget.js",
});
