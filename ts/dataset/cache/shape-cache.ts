import { datasetPlatform } from "#dataset-platform";
import { checkOptions } from "../../errors/option-rules.js";
import { messageOf, TabsightError } from "../../errors/tabsight-error.js";
import { CACHE_RULES, type CacheOptions, type DatasetOptions } from "../dataset-options.js";
import type { ShapeStore } from "../dataset-platform.js";
import type { FileFooter, StoredShape } from "../dataset-shape.js";
import { digest } from "../digest.js";
import { layoutOptions } from "../layout-options.js";
import type { Listing } from "../list/listed-file.js";
import type { Footer } from "../take-shape.js";

/** Raise it when an entry's form changes, or what a reader makes of a file. Older entries are then misses. */
const VERSION = 1;

export interface KnownShape {
  /** For each listed file, unless it is new or has changed. */
  footers: (Footer | undefined)[];
  isSameListing: boolean;
  takenAt: number;
}

/**
 * One location's entry. It is made from a listing, so nothing can be looked up without a fingerprint. It is a cache
 * and not a catalogue: whatever goes wrong with it is a miss.
 */
export class ShapeCache {
  readonly #listing: Listing;
  readonly #store: ShapeStore;
  readonly #key: string;

  constructor(listing: Listing, { cacheDir, read = {} }: DatasetOptions) {
    this.#listing = listing;
    this.#store = datasetPlatform.shapeStore(cacheDir);
    this.#key = digest(JSON.stringify([listing.location, layoutOptions(read)]));
  }

  async lookUp(): Promise<KnownShape | undefined> {
    const text = (await this.#store.get(this.#key).catch(() => undefined)) ?? "";
    const body = text.slice(text.indexOf("\n") + 1);
    if (!text.startsWith(sealOf(body))) return undefined;
    const { fingerprint, files, schemas, takenAt }: StoredShape = JSON.parse(body);
    const isSameListing = fingerprint === this.#listing.fingerprint;
    const byName = isSameListing && files.length === this.#listing.files.length ? undefined : new Map(files.map(named));
    const footers = this.#listing.files.map(({ name, size, version }, position): Footer | undefined => {
      const stored = byName ? byName.get(name) : files[position];
      const isSameFile = stored?.name === name && stored.size === size && stored.version === version && version !== "";
      return isSameFile
        ? { format: stored.format, rowCount: stored.rowCount, schema: schemas[stored.schema] }
        : undefined;
    });
    return { footers, isSameListing, takenAt };
  }

  async save(shape: StoredShape): Promise<void> {
    const body = JSON.stringify(shape);
    await this.#store.put(this.#key, sealOf(body) + body).catch(() => {});
  }
}

const named = (file: FileFooter): [string, FileFooter] => [file.name, file];

const sealOf = (body: string): string => `tabsight shape ${VERSION} ${digest(body)}\n`;

export async function clearShapes(options: CacheOptions): Promise<void> {
  checkOptions(options, CACHE_RULES);
  try {
    await datasetPlatform.shapeStore(options.cacheDir).clear();
  } catch (cause) {
    throw new TabsightError("WRITE_FAILED", `Could not clear the shape cache: ${messageOf(cause)}.`, { cause });
  }
}
