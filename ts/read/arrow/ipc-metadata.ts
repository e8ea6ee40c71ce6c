// The flatbuffers that describe an IPC file. apache-arrow decodes them, but checks neither bounds nor byte order.
import { MessageHeader, type MetadataVersion } from "apache-arrow/enum";
import type { Block } from "apache-arrow/fb/block";
import { DictionaryBatch as DictionaryTable } from "apache-arrow/fb/dictionary-batch";
import { Endianness } from "apache-arrow/fb/endianness";
import { Footer } from "apache-arrow/fb/footer";
import { Message } from "apache-arrow/fb/message";
import { RecordBatch as BatchTable } from "apache-arrow/fb/record-batch";
import { Schema as SchemaTable } from "apache-arrow/fb/schema";
import { DictionaryBatch, RecordBatch } from "apache-arrow/ipc/metadata/message";
import { Schema } from "apache-arrow/schema";
import { ByteBuffer } from "flatbuffers";
import { messageOf, TabsightError } from "../../errors/tabsight-error.js";
import { unshared } from "../../pool/blocks.js";

export interface IpcMessage {
  header: Schema | RecordBatch | DictionaryBatch;
  version: MetadataVersion;
  bodyLength: number;
}

export interface IpcFooter {
  schema: Schema;
  /** Where each dictionary's message starts, then each batch's. */
  starts: number[];
}

export const damagedArrow = (cause: string): TabsightError =>
  new TabsightError("MALFORMED_FILE", `The Arrow data is cut off or damaged: ${cause}. Copy or write it again.`);

/** Honest metadata is read a few times over. Damaged counts and positions would have it read without end. */
const MOST_READS_PER_BYTE = 64;

class CheckedBuffer extends ByteBuffer {
  #reads = 0;

  override readInt32(offset: number): number {
    const isInside = offset >= 0 && offset + 4 <= this.capacity();
    if (!isInside || ++this.#reads > MOST_READS_PER_BYTE * this.capacity()) throw new RangeError("out of bounds");
    return super.readInt32(offset);
  }
}

function decode<Result>(bytes: Uint8Array, read: (buffer: ByteBuffer) => Result): Result {
  try {
    return read(new CheckedBuffer(unshared(bytes)));
  } catch (error) {
    if (error instanceof TabsightError) throw error;
    throw damagedArrow(`its metadata cannot be read (${messageOf(error)})`);
  }
}

export const decodeMessage = (bytes: Uint8Array): IpcMessage =>
  decode(bytes, (buffer) => {
    const message = Message.getRootAsMessage(buffer);
    return { header: headerOf(message), version: message.version(), bodyLength: Number(message.bodyLength()) };
  });

function headerOf(message: Message): IpcMessage["header"] {
  switch (message.headerType() as number) {
    case MessageHeader.Schema:
      return schemaOf(message.header(new SchemaTable()), message.version());
    case MessageHeader.RecordBatch:
      return RecordBatch.decode(message.header(new BatchTable()), message.version());
    case MessageHeader.DictionaryBatch:
      return DictionaryBatch.decode(message.header(new DictionaryTable()), message.version());
    default:
      throw damagedArrow("a message is neither a schema nor a batch");
  }
}

export const decodeFooter = (bytes: Uint8Array): IpcFooter =>
  decode(bytes, (buffer) => {
    const footer = Footer.getRootAsFooter(buffer);
    const blocks = (count: number, block: (position: number) => Block | null): number[] =>
      Array.from({ length: count }, (_, position) => Number(block(position)?.offset()));
    const dictionaries = blocks(footer.dictionariesLength(), (position) => footer.dictionaries(position));
    const batches = blocks(footer.recordBatchesLength(), (position) => footer.recordBatches(position));
    return {
      schema: schemaOf(footer.schema() as SchemaTable, footer.version()),
      starts: [...dictionaries, ...batches],
    };
  });

function schemaOf(table: SchemaTable, version: MetadataVersion): Schema {
  if (table.endianness() === Endianness.Big) {
    const message =
      "The Arrow data is big-endian, which tabsight does not read. pyarrow can read it and write it again.";
    throw new TabsightError("UNSUPPORTED", message);
  }
  try {
    return Schema.decode(table, new Map(), version);
  } catch (error) {
    const [, type] = /^Unrecognized type: "(\w*(?:ListView|RunEndEncoded))"/.exec(messageOf(error)) ?? [];
    if (!type) throw error;
    const message = `The table has a column of Arrow's ${type} type, which tabsight does not read. Cast it to a plain type.`;
    throw new TabsightError("UNSUPPORTED", message);
  }
}
