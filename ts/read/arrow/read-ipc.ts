import type { Data, DataType } from "apache-arrow";
import { DictionaryBatch, RecordBatch } from "apache-arrow/ipc/metadata/message";
import { Vector } from "apache-arrow/vector";
import { messageOf, TabsightError } from "../../errors/tabsight-error.js";
import type { ByteSource } from "../byte-source.js";
import { assertWithin } from "../limits.js";
import type { ArrowColumn, Reader, ReadRequest } from "../raw-table.js";
import { typedTable } from "../typed-table.js";
import { BatchLoader } from "./batch-loader.js";
import { declaredSize, decompressed, readBuffers } from "./ipc-buffers.js";
import { listMessages, type PlacedMessage } from "./ipc-messages.js";
import { damagedArrow } from "./ipc-metadata.js";

type IpcRequest = Pick<ReadRequest, "limits" | "runner" | "onFraction">;

/** An Arrow IPC file or stream. */
export const readIpc: Reader = async (bytes, request) => {
  const { rowCount, columns } = await readIpcColumns(bytes, request);
  const named = columns.map((arrow) => ({ name: arrow.field.name ?? "", arrow }));
  return typedTable("arrow", rowCount, named, request.read);
};

export async function readIpcColumns(
  bytes: ByteSource,
  request: IpcRequest,
): Promise<{ rowCount: number; columns: ArrowColumn[] }> {
  const { schema, messages } = await listMessages(bytes);
  const rowCount = messages.reduce((rows, { header }) => rows + (header instanceof RecordBatch ? header.length : 0), 0);
  assertWithin(request.limits, "maxColumns", schema.fields.length);
  assertWithin(request.limits, "maxRows", rowCount);

  const bodies = await readBodies(bytes, messages, request);
  const dictionaries = new Map<number, Vector>();
  const batches: Data[][] = [];
  for (const [position, message] of messages.entries()) {
    const { header } = message;
    const types =
      header instanceof DictionaryBatch ? [schema.dictionaries.get(header.id)] : schema.fields.map(({ type }) => type);
    const arrays = load(types, message, bodies[position], dictionaries);
    if (header instanceof DictionaryBatch) {
      const earlier = header.isDelta ? (dictionaries.get(header.id)?.data ?? []) : [];
      dictionaries.set(header.id, new Vector([...earlier, ...arrays]));
    } else batches.push(arrays);
    await request.runner.pause();
  }
  const columns = schema.fields.map((field, position) => ({ field, chunks: batches.map((batch) => batch[position]) }));
  return { rowCount, columns };
}

function batchOf({ header }: PlacedMessage): RecordBatch {
  if (header instanceof DictionaryBatch) return header.data;
  if (header instanceof RecordBatch) return header;
  throw damagedArrow("it has a second schema");
}

/** Each message's buffers. No buffer is decompressed until the sizes that all of them declare have been checked. */
async function readBodies(bytes: ByteSource, messages: PlacedMessage[], request: IpcRequest): Promise<Uint8Array[][]> {
  const { limits, runner, onFraction } = request;
  const storedSize = (message: PlacedMessage): number =>
    Math.max(
      message.bodyLength,
      batchOf(message).buffers.reduce((sum, { length }) => sum + length, 0),
    );
  let size = messages.reduce((sum, message) => sum + storedSize(message), 0);
  assertWithin(limits, "maxBytes", size);
  let readCount = 0;
  const stored = await Promise.all(
    messages.map(async (message) => {
      const batch = batchOf(message);
      const buffers = await readBuffers(bytes, message, batch);
      if (batch.compression) for (const buffer of buffers) size += Math.max(0, declaredSize(buffer) - buffer.length);
      onFraction(++readCount / messages.length);
      return buffers;
    }),
  );
  assertWithin(limits, "maxBytes", size);
  runner.expect(size);
  return Promise.all(
    stored.map((buffers, position) => {
      const batch = batchOf(messages[position]);
      return batch.compression ? Promise.all(buffers.map((buffer) => decompressed(buffer, batch, runner))) : buffers;
    }),
  );
}

function load(
  types: (DataType | undefined)[],
  message: PlacedMessage,
  buffers: Uint8Array[],
  dictionaries: Map<number, Vector>,
): Data[] {
  const { length, nodes, buffers: regions, variadicBufferCounts: counts } = batchOf(message);
  if (counts.some((count) => count > buffers.length)) throw damagedArrow("a batch lacks some of its buffers");
  let arrays: Data[];
  try {
    const loader = new BatchLoader(buffers, nodes, regions, dictionaries, message.version, counts);
    arrays = types.map((type) => loader.visit(type as DataType));
  } catch (error) {
    if (error instanceof TabsightError) throw error;
    throw damagedArrow(`a batch does not match the schema (${messageOf(error)})`);
  }
  if (arrays.some((array) => array.length !== length)) throw damagedArrow("a batch's columns differ in length");
  return arrays;
}
