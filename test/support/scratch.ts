import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, onTestFinished } from "vitest";

function folderRemovedBy(hook) {
  const folder = mkdtempSync(join(tmpdir(), "tabsight-"));
  hook(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** An empty folder that lasts until the end of the running test. */
export const scratchFolder = () => folderRemovedBy(onTestFinished);

/** An empty folder for all the tests of a file. */
export const suiteFolder = () => folderRemovedBy(afterAll);
