// Builds the notebook widget. It is loaded from a blob URL, where no import resolves, so it is one file.
import { build } from "rolldown";
import { inlinedAssets } from "./bundle-browser.js";
import { browserOptions, bundleView } from "./bundle-view.js";

await bundleView();
await build(
  browserOptions("ts/view/widget.ts", { file: "python/tabsight/widget.js", codeSplitting: false }, inlinedAssets),
);
