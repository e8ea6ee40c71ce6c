import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../build/root.js";

/** The real tables live beside the checkout, not in it. */
const sharedData = join(root, "../shared/data");

export const hasRealTables: boolean = existsSync(sharedData);

export const NO_REAL_TABLES = "../shared/data is absent, so the real tables are left out.";

export const realPath = (name: string): string => join(sharedData, name);

/** Such as `tables/penguins.csv`. */
export function realTableNames(): string[] {
  if (!hasRealTables) return [];
  return ["tables", "chinook"].flatMap((folder) =>
    readdirSync(realPath(folder))
      .filter((file) => /\.(csv|json|parquet|arrow)$/.test(file))
      .sort()
      .map((file) => `${folder}/${file}`),
  );
}
