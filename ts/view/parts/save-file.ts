/** Some browsers read the URL only after the user has chosen a folder. */
const URL_LIFE_MILLISECONDS = 60_000;

export const stemOf = (name: string): string => name.replace(/(?<=.)(\.[a-z]\w*)?(\.gz|\.zst)?$/i, "");

/** Downloads `content` under the source's name, with another ending. */
export function saveFile(sourceName: string | undefined, ending: string, content: BlobPart): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = stemOf(sourceName || "table") + ending;
  link.click();
  setTimeout(URL.revokeObjectURL, URL_LIFE_MILLISECONDS, link.href);
}
