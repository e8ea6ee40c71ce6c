import type { TabsightError } from "../errors/tabsight-error.js";
import { ShapeCache } from "./cache/shape-cache.js";
import type { DatasetOptions } from "./dataset-options.js";
import type { FileFooter, StoredSchema, StoredShape } from "./dataset-shape.js";
import type { ListedFile, Listing } from "./list/listed-file.js";

/** A file's footer, whether it comes from the cache or from the file. Equal schemas are one object. */
export interface Footer extends Pick<FileFooter, "format" | "rowCount"> {
  schema: StoredSchema;
}

interface TakenShape {
  shape: StoredShape;
  /** Those that `shape` describes, in its order. */
  files: ListedFile[];
  unreadable: { name: string; error: TabsightError }[];
  footersRead: number;
}

/** Takes each footer from the cache, and reads the rest. A failure is never stored, so the next open tries again. */
export async function takeShape(listing: Listing, options: DatasetOptions): Promise<TakenShape> {
  const cache = options.cache === false ? undefined : new ShapeCache(listing, options);
  const known = await cache?.lookUp();
  const unknown = listing.files.filter((_, position) => !known?.footers[position]);
  const fresh = unknown.length > 0 ? await (await import("./read/read-footers.js")).readFooters(unknown, options) : [];
  const isUnchanged = known?.isSameListing && fresh.every((footer) => footer instanceof Error);

  const takenAt = isUnchanged ? known.takenAt : Math.floor(Date.now() / 1000);
  const shape: StoredShape = { fingerprint: listing.fingerprint, files: [], schemas: [], takenAt };
  const taken: TakenShape = { shape, files: [], unreadable: [], footersRead: fresh.length };
  const schemaPositions = new Map<string, number>();
  let nextFresh = 0;
  for (const [position, file] of listing.files.entries()) {
    const { name, size, version } = file;
    const footer = known?.footers[position] ?? fresh[nextFresh++];
    if (footer instanceof Error) {
      taken.unreadable.push({ name, error: footer });
      continue;
    }
    const schema = schemaPositions.get(footer.schema.base64) ?? shape.schemas.push(footer.schema) - 1;
    schemaPositions.set(footer.schema.base64, schema);
    shape.files.push({ name, size, version, format: footer.format, rowCount: footer.rowCount, schema });
    taken.files.push(file);
  }
  if (!isUnchanged) await cache?.save(shape);
  return taken;
}
