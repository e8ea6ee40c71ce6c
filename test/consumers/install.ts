import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { bundleForBrowser } from "../../scripts/build/bundle-browser.js";
import { root } from "../../scripts/build/root.js";

export const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: "utf8", stdio: "pipe" });

/** Packs a copy of the package, since building in place would pull dist/ from under the other suites. */
async function pack(folder) {
  for (const path of ["package.json", "wasm", "dist/node", "dist/view-script.js"]) {
    cpSync(join(root, path), join(folder, path), { recursive: true });
  }
  await bundleForBrowser(join(folder, "dist"));
  run(folder, "npm", "pack", "--ignore-scripts");
  const { name, version } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  return join(folder, `${name}-${version}.tgz`);
}

/** Installs the packed package into a project, with whatever else its package.json names. */
export async function installInto(project, scratch) {
  run(project, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", await pack(scratch));
}

/** Starts a server for one test, and gives the origin that it prints. */
export function startServer(cwd, program, args, env = {}) {
  const server = spawn(program, args, { cwd, env: { ...process.env, NO_COLOR: "1", ...env } });
  onTestFinished(async () => void (server.kill() && (await once(server, "exit"))));
  return new Promise((resolve, reject) => {
    let printed = "";
    const onData = (data) => {
      printed += data;
      const [, origin] = /(http:\/\/127\.0\.0\.1:\d+)\//.exec(printed) ?? [];
      if (origin) resolve(origin);
    };
    server.stdout.on("data", onData);
    server.stderr.on("data", onData);
    server.on("exit", () => reject(new Error(`${program} ended: ${printed}`)));
  });
}
