// Values and codes live in blocks outside wasm, which belong to the table and not to any worker.

const canShare = typeof SharedArrayBuffer === "function" && globalThis.crossOriginIsolated !== false;

/** Below this a copy costs less than mapping shared pages. */
const SHARED_FROM_BYTES = 32 * 1024;

/** Below this, cloning a buffer is quicker than detaching it. */
const MOVED_FROM_BYTES = 4096;

/** About 10 ms of copying into fresh pages. A long column copied in one go would make a page stutter. */
const MOST_UNPAUSED_BYTES = 4 * 2 ** 20;

/** A zeroed buffer that workers read without a copy, where the platform allows it. */
export const allocateBlock = (byteLength: number): ArrayBufferLike =>
  canShare && byteLength >= SHARED_FROM_BYTES ? new SharedArrayBuffer(byteLength) : new ArrayBuffer(byteLength);

const isShared = (buffer: ArrayBufferLike): boolean => buffer[Symbol.toStringTag] === "SharedArrayBuffer";

/** The bytes in a buffer that `Blob` and `TextDecoder` accept: browsers refuse shared ones. */
export const unshared = (bytes: Uint8Array): Uint8Array<ArrayBuffer> =>
  (isShared(bytes.buffer) ? new Uint8Array(bytes) : bytes) as Uint8Array<ArrayBuffer>;

function forEachView(value: unknown, visit: (view: ArrayBufferView) => void): void {
  if (typeof value !== "object" || value === null) return;
  if (ArrayBuffer.isView(value)) visit(value);
  else for (const item of Array.isArray(value) ? value : Object.values(value)) forEachView(item, visit);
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

/** The copy is of the plain class, so that a Node Buffer becomes a Uint8Array. */
function copyInto(buffer: ArrayBuffer, offset: number, view: ArrayBufferView): ArrayBufferView {
  const values = view as Uint8Array;
  const copy = new globalThis[values[Symbol.toStringTag]](buffer, offset, values.length);
  copy.set(values);
  return copy;
}

/**
 * The message with each unshared view replaced by a copy of just its bytes. Posting a view would clone the whole buffer
 * behind it, and moving that buffer would take it from its owner.
 */
export async function withOwnBuffers<Message>(message: Message, pause: () => Promise<void>): Promise<Message> {
  const copies = new Map<ArrayBufferView, ArrayBufferView>();
  forEachView(message, (view) => {
    if (!isShared(view.buffer)) copies.set(view, view);
  });
  const isSmall = ({ byteLength }: ArrayBufferView): boolean => byteLength < SHARED_FROM_BYTES;
  const room = ({ byteLength }: ArrayBufferView): number => Math.ceil(byteLength / 8) * 8;
  // A buffer of its own costs a small view more than its bytes do, and a table may have a million of them.
  const slab = new ArrayBuffer([...copies.keys()].filter(isSmall).reduce((bytes, view) => bytes + room(view), 0));
  let [slabFilled, unpausedBytes] = [0, 0];
  for (const view of copies.keys()) {
    if (unpausedBytes > MOST_UNPAUSED_BYTES) {
      await pause();
      unpausedBytes = 0;
    }
    copies.set(
      view,
      isSmall(view) ? copyInto(slab, slabFilled, view) : copyInto(new ArrayBuffer(view.byteLength), 0, view),
    );
    if (isSmall(view)) slabFilled += room(view);
    unpausedBytes += view.byteLength;
  }
  const swap = (value: unknown): unknown => {
    if (typeof value !== "object" || value === null || value instanceof Blob) return value;
    if (Array.isArray(value)) return value.map(swap);
    if (ArrayBuffer.isView(value)) return copies.get(value) ?? value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, swap(item)]));
  };
  return swap(message) as Message;
}
