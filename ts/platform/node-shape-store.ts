import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { overflow, type ShapeStore } from "../dataset/dataset-platform.js";

/** The folder may be the caller's own, so nothing else in it is ever removed. */
const OWN_FILE = /^[\da-f]{32}\.shape(\.\w+\.tmp)?$/;

function usualFolder(): string {
  const { TABSIGHT_CACHE_DIR, XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  const ofSystem = process.platform === "darwin" ? join(homedir(), "Library/Caches") : LOCALAPPDATA;
  return TABSIGHT_CACHE_DIR || join(XDG_CACHE_HOME || ofSystem || join(homedir(), ".cache"), "tabsight/shapes");
}

/** A file for each entry, whose modification time is that of its last use. */
export function shapeStore(cacheDir?: string): ShapeStore {
  const pathOf = (file: string): string => join(cacheDir ?? usualFolder(), file);
  const ownFiles = (): string[] =>
    readdirSync(pathOf(""))
      .filter((file) => OWN_FILE.test(file))
      .map(pathOf);
  return {
    async get(key) {
      const text = readFileSync(pathOf(`${key}.shape`), "utf8");
      try {
        utimesSync(pathOf(`${key}.shape`), new Date(), new Date());
      } catch {
        // A cache that can only be read still serves.
      }
      return text;
    },
    async put(key, text) {
      mkdirSync(pathOf(""), { recursive: true, mode: 0o700 });
      const temporary = pathOf(`${key}.shape.${process.pid}_${Math.random().toString(36).slice(2)}.tmp`);
      try {
        writeFileSync(temporary, text, { flag: "wx", mode: 0o600 });
        renameSync(temporary, pathOf(`${key}.shape`));
      } finally {
        rmSync(temporary, { force: true });
      }
      const entries = ownFiles().map((path) => {
        // Another process may have just removed it.
        const { size = 0, mtimeMs = 0 } = statSync(path, { throwIfNoEntry: false }) ?? {};
        return { path, size, usedAt: mtimeMs };
      });
      for (const { path } of overflow(entries)) rmSync(path, { force: true });
    },
    async clear() {
      if (statSync(pathOf(""), { throwIfNoEntry: false })) for (const path of ownFiles()) rmSync(path, { force: true });
    },
  };
}
