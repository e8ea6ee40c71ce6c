import { spawnSync } from "node:child_process";
import { commandPath } from "../../scripts/build/root.js";

export { commandPath };

/** Runs the built command, and gives its `status`, `stdout` and `stderr`. */
export const tabsight = (args, { env, ...options } = {}) =>
  spawnSync(process.execPath, [commandPath, ...args], {
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    env: { ...process.env, FORCE_COLOR: "", NO_COLOR: "", ...env },
    ...options,
  });
