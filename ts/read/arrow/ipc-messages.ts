import { Schema } from "apache-arrow/schema";
import { decodeText } from "../../column/cell.js";
import type { ByteSource } from "../byte-source.js";
import { damagedArrow, decodeFooter, decodeMessage, type IpcMessage } from "./ipc-metadata.js";

export interface PlacedMessage extends IpcMessage {
  bodyStart: number;
}

const MAGIC = "ARROW1";
/** The footer's length, then the magic again. */
const TAIL_BYTES = 4 + MAGIC.length;
const CONTINUATION = -1;

async function readExactly(bytes: ByteSource, start: number, length: number): Promise<Uint8Array> {
  if (!(start >= 0 && length >= 0 && start + length <= bytes.size)) throw damagedArrow("it ends inside a message");
  return bytes.read(start, start + length);
}

async function int32At(bytes: ByteSource, position: number): Promise<number> {
  const { buffer, byteOffset } = await readExactly(bytes, position, 4);
  return new DataView(buffer, byteOffset).getInt32(0, true);
}

/** The message at a position, or nothing at the mark that ends a stream. */
async function messageAt(bytes: ByteSource, position: number): Promise<PlacedMessage | undefined> {
  const lengthAt = (await int32At(bytes, position)) === CONTINUATION ? position + 4 : position;
  const length = await int32At(bytes, lengthAt);
  if (length === 0) return undefined;
  const message = decodeMessage(await readExactly(bytes, lengthAt + 4, length));
  const bodyStart = lengthAt + 4 + length;
  if (message.bodyLength < 0 || bodyStart + message.bodyLength > bytes.size) {
    throw damagedArrow("it ends inside a batch");
  }
  return { ...message, bodyStart };
}

/** The schema and the other messages of an IPC file or stream, each dictionary before its use. No body is read. */
export async function listMessages(bytes: ByteSource): Promise<{ schema: Schema; messages: PlacedMessage[] }> {
  const messages: PlacedMessage[] = [];
  if (decodeText(await bytes.read(0, MAGIC.length)) === MAGIC) {
    const tail = bytes.size - TAIL_BYTES;
    if (tail < MAGIC.length || decodeText(await bytes.read(tail + 4, bytes.size)) !== MAGIC) {
      throw damagedArrow("the file does not end with its footer");
    }
    const length = await int32At(bytes, tail);
    const { schema, starts } = decodeFooter(await readExactly(bytes, tail - length, length));
    for (const start of starts) {
      const message = await messageAt(bytes, start);
      if (!message) throw damagedArrow("the footer lists a batch that is not there");
      messages.push(message);
    }
    return { schema, messages };
  }
  for (let position = 0; position < bytes.size; ) {
    const message = await messageAt(bytes, position);
    if (message) messages.push(message);
    else if (position + 8 < bytes.size && (await int32At(bytes, position + 8)) === CONTINUATION) {
      throw damagedArrow("a second stream follows the first, and one source holds one table");
    } else break;
    position = message.bodyStart + message.bodyLength;
  }
  const schema = messages.shift()?.header;
  if (!(schema instanceof Schema)) throw damagedArrow("it does not start with a schema");
  return { schema, messages };
}
