async function filesUnder(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle));
    // As a folder picker gives it, and `openDataset` reads it.
    return [Object.defineProperty(file, "webkitRelativePath", { value: entry.fullPath.slice(1) })];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const entries: FileSystemEntry[] = [];
  // A reader gives about a hundred entries at a time, and then none.
  for (let count = -1; count < entries.length; ) {
    count = entries.length;
    entries.push(...(await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle))));
  }
  return (await Promise.all(entries.map(filesUnder))).flat();
}

/** The files of a drop, with those in its folders. Call it during the event, as the browser then takes them back. */
export function droppedFiles({ items, files }: DataTransfer): File[] | Promise<File[]> {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some(({ isDirectory }) => isDirectory)) return [...files];
  return Promise.all(entries.map(filesUnder)).then((lists) => lists.flat());
}
