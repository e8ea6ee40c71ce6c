import { asTabsightError } from "../errors/tabsight-error.js";
import type { Dataset } from "./dataset.js";
import type { CacheOptions, DatasetLocation, DatasetOptions } from "./dataset-options.js";

/** Many files as one source. Only the listing, and the footers that are not in the shape cache, are read. */
export async function openDataset(location: DatasetLocation, options: DatasetOptions = {}): Promise<Dataset> {
  try {
    return await (await import("./dataset.js")).datasetAt(location, options);
  } catch (error) {
    throw asTabsightError(error);
  }
}

/** Empties the shape cache. */
export async function clearShapeCache(options: CacheOptions = {}): Promise<void> {
  await (await import("./cache/shape-cache.js")).clearShapes(options);
}
