// Values and codes live in blocks outside wasm, which belong to the table and not to any worker.

const canShare = typeof SharedArrayBuffer === "function" && globalThis.crossOriginIsolated !== false;

/** Below this a copy costs less than mapping shared pages. */
const SHARED_FROM_BYTES = 32 * 1024;

/** Below this, cloning a buffer is quicker than detaching it. */
const MOVED_FROM_BYTES = 4096;

/** A zeroed buffer that workers read without a copy, where the platform allows it. */
export const allocateBlock = (byteLength: number): ArrayBufferLike =>
  canShare && byteLength >= SHARED_FROM_BYTES ? new SharedArrayBuffer(byteLength) : new ArrayBuffer(byteLength);

export const isShared = (buffer: ArrayBufferLike): boolean => buffer[Symbol.toStringTag] === "SharedArrayBuffer";

/** The bytes in a buffer that `Blob` and `TextDecoder` accept: browsers refuse shared ones. */
export const unshared = (bytes: Uint8Array): Uint8Array<ArrayBuffer> =>
  (isShared(bytes.buffer) ? new Uint8Array(bytes) : bytes) as Uint8Array<ArrayBuffer>;

export const viewedBytes = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array =>
  new Uint8Array(buffer, byteOffset, byteLength);

/** The widest element, so that a view of any class can start at any multiple of it. */
const ALIGNMENT = 8;

export const alignedLength = ({ byteLength }: ArrayBufferView): number => Math.ceil(byteLength / ALIGNMENT) * ALIGNMENT;

/** A typed array of the same class and length, elsewhere. A Node Buffer gives a plain Uint8Array. */
export function viewLike(view: ArrayBufferView, buffer: ArrayBufferLike, byteOffset: number): ArrayBufferView {
  const values = view as Uint8Array;
  return new globalThis[values[Symbol.toStringTag]](buffer, byteOffset, values.length);
}

export function forEachView(value: unknown, visit: (view: ArrayBufferView) => void): void {
  if (typeof value !== "object" || value === null) return;
  if (ArrayBuffer.isView(value)) visit(value);
  else if (Array.isArray(value)) for (let place = 0; place < value.length; place++) forEachView(value[place], visit);
  else for (const key in value) forEachView((value as Record<string, unknown>)[key], visit);
}

export function byteWeight(value: unknown): number {
  let bytes = 0;
  forEachView(value, (view) => {
    bytes += view.byteLength;
  });
  return bytes;
}

/** The buffers worth moving, in a message whose buffers nothing else holds. */
export function movableBuffers(value: unknown): ArrayBuffer[] {
  const buffers = new Set<ArrayBuffer>();
  forEachView(value, ({ buffer }) => {
    if (!isShared(buffer) && buffer.byteLength >= MOVED_FROM_BYTES) buffers.add(buffer as ArrayBuffer);
  });
  return [...buffers];
}
