// Builds dist/ from ts/ and the committed wasm. It needs Node alone.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { bundledFiles, bundleForBrowser } from "./bundle-browser.js";
import { bundleForNode } from "./bundle-node.js";
import { writeBundleNotices } from "./notices.js";
import { root } from "./root.js";

const nodeFiles = await bundleForNode();
const [browserFiles] = await Promise.all([bundledFiles(), bundleForBrowser()]);
writeBundleNotices([...nodeFiles, ...browserFiles]);
const compiler = join(root, "node_modules/typescript/bin/tsc");
execFileSync(process.execPath, [compiler, "-p", "tsconfig.build.json"], { cwd: root, stdio: "inherit" });
