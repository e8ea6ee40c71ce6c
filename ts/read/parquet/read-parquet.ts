import { chunked } from "../../column/chunked.js";
import { byteWeight } from "../../pool/blocks.js";
import { type ByteSource, memorySource } from "../byte-source.js";
import { assertWithin } from "../limits.js";
import type { ArrowColumn, RawColumn, Reader, ReadRequest } from "../raw-table.js";
import { typedTable } from "../typed-table.js";
import { parquetFailure } from "./parquet-errors.js";
import { type Decoded, decodePiece, type FieldPlan } from "./parquet-kernels.js";
import { type PiecePlan, planPieces } from "./plan-pieces.js";
import { type ParquetFooter, readParquetFooter } from "./read-footer.js";

type ParquetRequest = Pick<ReadRequest, "limits" | "runner" | "onFraction">;

/** A row group is decoded in batches of at most this, so that a large one needs no large scratch buffers. */
const MOST_BATCH_ROWS = 2 ** 19;

export const readParquet: Reader = async (bytes, request) => {
  const footer = await readParquetFooter(bytes, request.runner);
  const columns = await readParquetColumns(bytes, footer, [...footer.fields.keys()], request);
  return typedTable("parquet", footer.rowCount, columns, request.read);
};

/** The columns at these positions of the schema, under the file's own names. No other column's bytes are read. */
export async function readParquetColumns(
  bytes: ByteSource,
  footer: ParquetFooter,
  positions: readonly number[],
  request: ParquetRequest,
): Promise<RawColumn[]> {
  const { limits, runner, onFraction } = request;
  assertWithin(limits, "maxColumns", positions.length);
  assertWithin(limits, "maxRows", footer.rowCount);
  const plans = positions.map((position) => planPieces(footer.fields[position], footer.groupRows, bytes.size));
  const declaredBytes = plans.flat().reduce((sum, { decodedBytes }) => sum + decodedBytes, 0);
  assertWithin(limits, "maxBytes", declaredBytes);
  runner.expect(declaredBytes);

  let [doneBytes, heldBytes] = [0, 0];
  async function decode(field: FieldPlan, piece: PiecePlan): Promise<Decoded> {
    const decoded = await decodeOne(bytes, field, piece, request);
    // A dictionary or a run can stand for far more than the footer declares.
    heldBytes += byteWeight(decoded);
    assertWithin(limits, "maxBytes", heldBytes);
    doneBytes += piece.decodedBytes;
    onFraction(Math.min(1, doneBytes / declaredBytes));
    return decoded;
  }

  let emptyColumns: Promise<ArrowColumn[]> | undefined;
  async function readColumn(position: number, field: FieldPlan, pieces: PiecePlan[]): Promise<RawColumn> {
    const { name, reading } = field;
    const decoding = Promise.all(pieces.map((piece) => decode(field, piece)));
    if (reading === "text") {
      return { name, typed: { kind: "StrOwned", ...chunked((await decoding).flatMap(({ text }) => text ?? [])) } };
    }
    // apache-arrow loads while the workers decode.
    const [decoded, { readIpcColumns }] = await Promise.all([decoding, import("../arrow/read-ipc.js")]);
    const columnsOf = async (stream: Uint8Array): Promise<ArrowColumn[]> =>
      (await readIpcColumns(memorySource(stream), { ...request, onFraction() {} })).columns;
    const streams = decoded.flatMap(({ stream }) => stream ?? []);
    if (streams.length < pieces.length) return readColumn(position, { ...field, reading: "int96-micros" }, pieces);
    if (streams.length === 0) {
      emptyColumns ??= columnsOf(footer.schema);
      return { name, arrow: (await emptyColumns)[position] };
    }
    const parts = (await Promise.all(streams.map(columnsOf))).flat();
    return { name, arrow: { field: parts[0].field, chunks: parts.flatMap(({ chunks }) => chunks) } };
  }
  return Promise.all(positions.map((position, place) => readColumn(position, footer.fields[position], plans[place])));
}

function decodeOne(
  bytes: ByteSource,
  { name, footer, reading }: FieldPlan,
  { groups, groupRows }: PiecePlan,
  { runner }: ParquetRequest,
): Promise<Decoded> {
  const parts = groups.flat().map(({ start, end }) => bytes.lazy(start, end));
  const piece = { footer, reading, groups, groupRows: Float64Array.from(groupRows), parts, batchRows: MOST_BATCH_ROWS };
  return runner.run(decodePiece, piece).catch((error) => {
    throw parquetFailure(error, `column ${JSON.stringify(name)}`);
  });
}
