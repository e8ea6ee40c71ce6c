// Posting a view would clone the whole buffer behind it, and moving that buffer would take it from its owner. So unshared
// views are copied onto a tray, which is moved to the worker and back. Fresh pages would cost several times the copy.
import { alignedLength, forEachView, isShared, viewLike } from "./blocks.js";
import { yieldIfDue } from "./yield-if-due.js";

/** A few milliseconds of copying. A long column copied in one go would make a page stutter. */
const PIECE_BYTES = 2 * 2 ** 20;

/** Pages that are never written cost nothing, and room to spare saves a new tray for each slightly larger message. */
const SPARE_SHARE = 1.25;

export interface Loaded<Message> {
  /** Its views lie in shared memory or on the tray. */
  message: Message;
  tray: ArrayBuffer;
}

/** Takes the smallest spare tray that is large enough. Otherwise a new one takes the place of the smallest. */
function trayFor(size: number, spares: ArrayBuffer[]): ArrayBuffer {
  spares.sort((a, b) => a.byteLength - b.byteLength);
  const place = spares.findIndex(({ byteLength }) => byteLength >= size);
  const [taken] = spares.splice(Math.max(0, place), 1);
  return place < 0 ? new ArrayBuffer(Math.ceil(size * SPARE_SHARE)) : taken;
}

/** Copies the message's unshared views onto a tray, which it takes out of `spares` if it can. */
export async function loadTray<Message>(message: Message, spares: ArrayBuffer[]): Promise<Loaded<Message>> {
  const places = new Map<ArrayBufferView, number>();
  let size = 0;
  forEachView(message, (view) => {
    if (places.has(view) || isShared(view.buffer)) return;
    places.set(view, size);
    size += alignedLength(view);
  });
  const tray = trayFor(size, spares);
  const room = new Uint8Array(tray);
  let nextPause = PIECE_BYTES;
  for (const [{ buffer, byteOffset, byteLength }, place] of places) {
    for (let done = 0; done < byteLength; done += PIECE_BYTES) {
      if (place + done >= nextPause) {
        await yieldIfDue();
        nextPause = place + done + PIECE_BYTES;
      }
      room.set(new Uint8Array(buffer, byteOffset + done, Math.min(PIECE_BYTES, byteLength - done)), place + done);
    }
  }
  return { message: places.size > 0 ? (pointingAt(tray, places, message) as Message) : message, tray };
}

function pointingAt(tray: ArrayBuffer, places: Map<ArrayBufferView, number>, value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (ArrayBuffer.isView(value)) {
    const place = places.get(value);
    return place === undefined ? value : viewLike(value, tray, place);
  }
  if (Array.isArray(value)) return value.map((item) => pointingAt(tray, places, item));
  if (value instanceof Blob) return value;
  const copy: Record<string, unknown> = { ...value };
  for (const key in copy) copy[key] = pointingAt(tray, places, copy[key]);
  return copy;
}
