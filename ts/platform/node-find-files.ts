import { type BigIntStats, existsSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { assertNoTableLog, isHidden } from "../dataset/list/data-files.js";
import { type Glob, hasWildcard, parseGlob } from "../dataset/list/glob.js";
import { byName, type Found, type ListedFile } from "../dataset/list/listed-file.js";
import { TabsightError } from "../errors/tabsight-error.js";
import { yieldIfDue } from "../pool/yield-if-due.js";
import { type ByteSource, sourceChanged } from "../read/byte-source.js";
import { fileError, openFile } from "./node-files.js";

const withSlashes = (path: string): string => path.replaceAll(sep, "/");
const folderPath = (path: string): string => withSlashes(resolve(path)).replace(/\/?$/, "/");

function statOf(path: string): BigIntStats {
  try {
    return statSync(path, { bigint: true });
  } catch (error) {
    throw fileError(path, error);
  }
}

function listed(root: string, name: string, stats?: BigIntStats): ListedFile {
  const [size, version] = [Number(stats?.size ?? 0), String(stats?.mtimeNs ?? "")];
  async function open(): Promise<ByteSource> {
    const now = statOf(root + name);
    if (!now.isFile()) throw new TabsightError("INVALID_SOURCE", `${name} is a pipe or a device. Save it as a file.`);
    const bytes = (await openFile(root + name)) as ByteSource;
    if (bytes.size !== size || String(now.mtimeNs) !== version) throw sourceChanged(name);
    return bytes;
  }
  return { name, size, version, open };
}

/** A path that exists is never taken for a glob. */
export async function findLocal(location: string | URL, signal?: AbortSignal): Promise<Found> {
  const path = typeof location === "string" ? location : fileURLToPath(location);
  if (hasWildcard(path) && !existsSync(path) && !/^https?:/i.test(path)) {
    const glob = await parseGlob(withSlashes(path));
    const root = folderPath(glob.base || (path.startsWith("/") ? "/" : "."));
    const files = await filesUnder(root, glob, signal);
    if (files.length > 0) return { root, files, isFolder: false };
    throw new TabsightError("FILE_NOT_FOUND", `No file matches ${path}. Check the pattern.`);
  }
  const stats = statOf(/^https?:/i.test(path) ? path.replace(/\/\/[^/]*@/, "//").split("?")[0] : path);
  const root = folderPath(stats.isDirectory() ? path : dirname(path));
  if (stats.isDirectory()) return { root, files: await filesUnder(root, undefined, signal), isFolder: true };
  return { root, files: [listed(root, basename(path), stats)], isFolder: false };
}

/** Synchronous calls are several times as fast here as the thread pool's. */
async function filesUnder(root: string, glob: Glob | undefined, signal?: AbortSignal): Promise<ListedFile[]> {
  const files: ListedFile[] = [];
  async function visit(folder: string, above: string[]): Promise<void> {
    await yieldIfDue();
    signal?.throwIfAborted();
    const { dev, ino } = statOf(root + folder);
    // A link may lead back to a folder above.
    if (above.includes(`${dev} ${ino}`)) return;
    for (const entry of readdirSync(root + folder)) {
      const name = folder + entry;
      if (!glob) assertNoTableLog(name);
      if (isHidden(entry)) continue;
      // A broken link is listed, and then reported as unreadable.
      const stats = statSync(root + name, { bigint: true, throwIfNoEntry: false });
      if (!stats?.isDirectory()) {
        if (glob?.matches(name) ?? true) files.push(listed(root, name, stats));
      } else if (above.length < (glob?.depth ?? Infinity)) await visit(`${name}/`, [...above, `${dev} ${ino}`]);
    }
  }
  await visit("", []).catch((error) => {
    throw fileError(error.path ?? root, error);
  });
  return files.sort(byName);
}
