/** Node's DecompressionStream hands over 16 KiB at a time, which takes twice as long as the inflating. */
const CHUNK_BYTES = 2 ** 20;

export async function* gunzip(parts: AsyncGenerator<Uint8Array>): AsyncIterable<Uint8Array> {
  const [{ pipeline }, { createGunzip }] = await Promise.all([import("node:stream"), import("node:zlib")]);
  // A failure destroys the stream, and so surfaces in the iteration.
  yield* pipeline(parts, createGunzip({ chunkSize: CHUNK_BYTES }), () => {});
}
