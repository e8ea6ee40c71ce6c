import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describe } from "vitest";

const folder = new URL("../../../shared/data/", import.meta.url);

export const sharedPath = (path) => fileURLToPath(new URL(path, folder));

/** A suite that needs the real tables, which live beside the checkout and not in it. */
export const describeWithSharedData = (name, suite) =>
  existsSync(folder) ? describe(name, suite) : describe.skip(`${name} (skipped: ../shared/data is absent)`, () => {});
