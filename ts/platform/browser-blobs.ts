import type { LazyBytes } from "../pool/kernel.js";
import { blobBytes } from "../read/byte-source.js";

/** In a page, lazy bytes are always a Blob. */
export const readBlob = (bytes: LazyBytes): Promise<Uint8Array> => blobBytes(bytes as Blob);
