// Builds dist/ from ts/ and the committed wasm. It needs Node alone.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { bundleForBrowser } from "./bundle-browser.js";
import { bundleForNode } from "./bundle-node.js";
import { writeBundleNotices } from "./notices.js";
import { root } from "./root.js";

await bundleForNode();
await Promise.all([bundleForBrowser(), writeBundleNotices()]);
const compiler = join(root, "node_modules/typescript/bin/tsc");
execFileSync(process.execPath, [compiler, "-p", "tsconfig.build.json"], { cwd: root, stdio: "inherit" });
