import type { LazyBytes } from "../pool/kernel.js";
import { sourceChanged } from "../read/byte-source.js";

/** How browsers refuse a File that was changed, moved or deleted after it was picked. */
const STALE_FILE_ERRORS = ["NotReadableError", "NotFoundError"];

/** In a page, lazy bytes are always a Blob. */
export async function readBlob(bytes: LazyBytes): Promise<Uint8Array> {
  try {
    return new Uint8Array(await (bytes as Blob).arrayBuffer());
  } catch (error) {
    throw STALE_FILE_ERRORS.includes((error as Error).name) ? sourceChanged("The file") : error;
  }
}
