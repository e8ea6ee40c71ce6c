// An output must neither replace one of a dataset's files nor become one.
import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";
import { hasTableExtension, isHidden, splitTables } from "../dataset/list/data-files.js";
import { hasWildcard, parseGlob } from "../dataset/list/glob.js";
import { TabsightError } from "../errors/tabsight-error.js";
import { findLocal } from "../platform/node-find-files.js";
import { assertNotAnInput } from "./output.js";

/** The name that a file would have in this folder's listing, if it would be listed. */
function nameWithin(folder: string, path: string): string | undefined {
  if (!existsSync(dirname(path))) return undefined;
  const within = relative(realpathSync(folder), join(realpathSync(dirname(path)), basename(path)));
  const name = within.replaceAll(sep, "/");
  return isAbsolute(within) || name.startsWith("../") || isHidden(name) ? undefined : name;
}

/** `location` is a local file, folder or glob. */
export async function assertOutside(output: string, location: string): Promise<void> {
  const { root, files, isFolder } = await findLocal(location);
  const parts = isFolder ? splitTables(files).tables : files;
  assertNotAnInput(
    output,
    parts.map(({ name }) => root + name),
  );
  const name = nameWithin(root, output);
  if (name === undefined) return;
  const isGlob = hasWildcard(location) && !existsSync(location);
  const wouldBeRead = isGlob
    ? (await parseGlob(location.replaceAll(sep, "/"))).matches(name)
    : isFolder && (hasTableExtension(name) || !parts.some((part) => hasTableExtension(part.name)));
  if (wouldBeRead) {
    const message = `${output} would be read as part of ${location} the next time. Write it elsewhere, or start its name with _.`;
    throw new TabsightError("WRITE_FAILED", message);
  }
}
