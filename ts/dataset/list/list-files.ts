import { datasetPlatform } from "#dataset-platform";
import { TabsightError } from "../../errors/tabsight-error.js";
import { blobSource } from "../../read/byte-source.js";
import type { DatasetLocation, DatasetOptions, DatasetPart, PlacedFile } from "../dataset-options.js";
import { digest } from "../digest.js";
import { assertNoTableLog, isHidden, splitTables } from "./data-files.js";
import { byName, type Found, type ListedFile, type Listing } from "./listed-file.js";

/** A location's files in scan order: a list's parts as given, and each folder's files by name. No file is read. */
export async function listFiles(location: DatasetLocation, options: DatasetOptions): Promise<Listing> {
  const isList = typeof location === "object" && location !== null && Symbol.iterator in location;
  const parts = (isList ? [...(location as Iterable<DatasetPart>)] : [location]) as DatasetPart[];
  const found = await findAll(parts, options).finally(() => {
    if (options.signal?.aborted) throw new TabsightError("ABORTED", "The call was cancelled by its signal.");
  });
  assertNoOverlap(found.filter((_, position) => typeof parts[position] === "string"));
  const root = commonFolder(found.map((part) => part.root));
  const files: ListedFile[] = [];
  const notTables: string[] = [];
  for (const part of found) {
    const folder = part.root.slice(root.length);
    const named = folder === "" ? part.files : part.files.map((file) => ({ ...file, name: folder + file.name }));
    const { tables, others } = part.isFolder ? splitTables(named) : { tables: named, others: [] };
    for (const file of tables) files.push(file);
    for (const { name } of others) notTables.push(name);
  }
  if (files.length === 0) {
    const place = found.length === 1 && found[0].root ? found[0].root : "the dataset";
    throw new TabsightError("EMPTY_INPUT", `There is no file to read in ${place}. Check the path or the pattern.`);
  }
  const fingerprint = digest(files.map(({ name, size, version }) => `${name}\0${size}\0${version}`).join("\0"));
  // A list that gains a file is still the same dataset, but another pattern in the same folder is not.
  const pattern = parts.length === 1 && typeof parts[0] === "string" && !found[0].isFolder ? parts[0] : "";
  const which = root ? `${root}\0${parts.length > 1}\0${pattern}` : files[0].name.split("/")[0];
  return { location: which, fingerprint, files, notTables };
}

/** URLs and Files may share a name and still differ. Paths may not. */
function assertNoOverlap(found: Found[]): void {
  if (found.length < 2) return;
  const seen = new Set<string>();
  for (const path of found.flatMap(({ root, files }) => files.map(({ name }) => root + name))) {
    if (seen.has(path)) {
      const message = `${path} is in the dataset twice, so its rows would count twice. Name or match each file once.`;
      throw new TabsightError("INVALID_SOURCE", message);
    }
    seen.add(path);
  }
}

async function findAll(parts: DatasetPart[], options: DatasetOptions): Promise<Found[]> {
  const picked = parts.map(placedFile);
  if (picked.every((file) => file !== undefined)) return [pickedFiles(picked)];
  const isRemote = (part: DatasetPart): boolean =>
    part instanceof URL ? part.protocol !== "file:" : typeof part === "string" && part.startsWith("s3://");
  const remote = parts.some(isRemote) ? (await import("./find-remote.js")).remoteFinder(options) : undefined;
  return Promise.all(
    parts.map((part, position) => {
      const file = picked[position];
      if (file) return pickedFiles([file]);
      if (typeof part !== "string" && !(part instanceof URL)) {
        const message = "A dataset is a folder, a glob, an s3:// prefix, or a list of paths, URL objects or Files.";
        throw new TabsightError("INVALID_SOURCE", message);
      }
      return remote && isRemote(part) ? remote(part) : datasetPlatform.findLocal(part, options.signal);
    }),
  );
}

function placedFile(part: DatasetPart): PlacedFile | undefined {
  if (part instanceof Blob) return { path: part.webkitRelativePath || part.name || "file", file: part };
  const { path, file } = Object(part) as Partial<PlacedFile>;
  return typeof path === "string" && file instanceof Blob ? { path, file } : undefined;
}

/** Files that were picked or dropped. Those of a folder come in no fixed order, and with its markers. */
function pickedFiles(picked: PlacedFile[]): Found {
  const paths = picked.map(({ path }) => path.replace(/^\.?\//, ""));
  const isFolder = paths.some((path) => path.includes("/"));
  const root = commonFolder(paths);
  const files = picked.map(({ file }, position) => ({
    name: paths[position].slice(root.length),
    size: file.size,
    version: String((file as File).lastModified ?? ""),
    open: async () => blobSource(file),
  }));
  for (const { name } of files) assertNoTableLog(name);
  const visible = files.filter(({ name }) => !isHidden(name));
  return { root, files: isFolder ? visible.sort(byName) : visible, isFolder };
}

/** The longest folder that all these paths start with, short of any partition's folder where there are several. */
function commonFolder(paths: string[]): string {
  let common = paths[0] ?? "";
  for (const path of paths) while (!path.startsWith(common)) common = common.slice(0, -1);
  const end = paths.length > 1 && common.includes("=") ? common.indexOf("=") : common.length;
  return common.slice(0, common.lastIndexOf("/", end) + 1);
}
