/** What several files are to each other. */
export type Arrangement = "parts" | "related" | "versions" | "versions-reversed";

export const isFileGroup = (source: unknown): source is File[] =>
  Array.isArray(source) && source.length > 0 && source.every((item) => item instanceof File);

export const folderOf = ([{ webkitRelativePath }]: File[]): string | undefined =>
  /^([^/]+)\//.exec(webkitRelativePath)?.[1];

/** As on the command line: a folder is one table, and several files are several. */
export const usualArrangement = (files: File[]): Arrangement => (folderOf(files) ? "parts" : "related");

export function arrangementsOf(files: File[]): [string, Arrangement][] {
  const [first, second] = files.map(({ name }) => name);
  const all: [string, Arrangement][] = [
    ["parts of one table", "parts"],
    ["related tables", "related"],
    [`a change from ${first} to ${second}`, "versions"],
    [`a change from ${second} to ${first}`, "versions-reversed"],
  ];
  return files.length === 2 ? all : all.slice(0, 2);
}
