import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root: string = fileURLToPath(new URL("../../", import.meta.url));

export const commandPath: string = join(root, "dist/node/cli.cjs");

/** Tools and generated tables live outside the checkout, so that a second checkout reuses them. */
export const cacheFolder: string = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "tabsight");
