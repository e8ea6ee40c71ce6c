// Builds the drop-a-file page into target/demo, which any static host can serve, and serves it: `npm run demo`.
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { serveStatic } from "./browser/static-server.js";
import { bundleForBrowser } from "./build/bundle-browser.js";
import { bundleView } from "./build/bundle-view.js";
import { root } from "./build/root.js";

const { values: flags } = parseArgs({ options: { port: { type: "string", default: "8080" } } });
const folder = join(root, "target/demo");

rmSync(folder, { recursive: true, force: true });
await bundleView();
await bundleForBrowser(folder);
rmSync(join(folder, "slim"), { recursive: true });
cpSync(join(root, "scripts/demo.html"), join(folder, "index.html"));

const { origin } = await serveStatic({ folder, port: Number(flags.port) });
console.log(`Open ${origin} and drop a table on it. To host the page elsewhere, copy ${folder}.`);
