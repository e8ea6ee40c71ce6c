import { columnType, sliceCol, type TypedCol } from "../../column/typed-col.js";
import { sumOf } from "../../detect/stats/sum-of.js";
import { asTabsightError, type ErrorCode, type TabsightError } from "../../errors/tabsight-error.js";
import { extractTable } from "../../extract/extract-columns.js";
import { memorySource } from "../../read/byte-source.js";
import type { RawTable, ReaderNotes, ReadRequest } from "../../read/raw-table.js";
import { runCall } from "../../table/call.js";
import { DATASET_RULES, type DatasetOptions } from "../dataset-options.js";
import { base64Of, type StoredSchema } from "../dataset-shape.js";
import { inTurns } from "../in-turns.js";
import { layoutOptions } from "../layout-options.js";
import type { FileBytes, ListedFile } from "../list/listed-file.js";
import type { Footer } from "../take-shape.js";
import { FILES_AT_ONCE, parquetFooterOf, readWhole } from "./parquet-or-whole.js";

/** About this much of a Parquet file is its footer. A small one costs more to send to a worker than to parse. */
const FOOTER_SHARE = 1 / 1000;

/** Enough to keep the workers busy. Each holds all its rows meanwhile. */
const WHOLE_FILES_AT_ONCE = 6;

/** These say nothing about the file, and would befall the next one too. */
const NOT_THE_FILES_FAULT: ErrorCode[] = ["ABORTED", "OUT_OF_MEMORY", "WASM_BLOCKED", "WORKER_BLOCKED", "WORKER_DIED"];

/** Each file's footer, or why it has none. A file that is not Parquet is read in full to learn the same. */
export const readFooters = (files: ListedFile[], options: DatasetOptions): Promise<(Footer | TabsightError)[]> =>
  runCall(options, DATASET_RULES, ({ runner, limits, progress }) => {
    const request = { read: layoutOptions(options.read ?? {}), limits, runner, onFraction() {} };
    const [inTurn, wholeInTurn] = [inTurns(FILES_AT_ONCE), inTurns(WHOLE_FILES_AT_ONCE)];
    const schemas = new Map<string, Promise<StoredSchema>>();
    const allBytes = sumOf(files.map(({ size }) => size));
    runner.expect(allBytes * FOOTER_SHARE);

    function footerOfWhole(bytes: FileBytes): Promise<Footer> {
      runner.expect(allBytes);
      return wholeInTurn(async () => footerOfTable(await readWhole(bytes, request), request));
    }

    async function footerOf(file: ListedFile): Promise<Footer> {
      await runner.pause();
      const bytes = await file.open();
      const parquet = await parquetFooterOf(bytes, runner, false);
      if (!parquet) return footerOfWhole(bytes);
      const base64 = base64Of(parquet.schema);
      const schema = schemas.get(base64) ?? spelledOut(parquet.schema, base64, request);
      schemas.set(base64, schema);
      return { format: "parquet", rowCount: parquet.rowCount, schema: await schema };
    }

    let doneCount = 0;
    async function outcomeOf(file: ListedFile): Promise<Footer | TabsightError> {
      const outcome = await footerOf(file).catch(asTabsightError);
      if (outcome instanceof Error && NOT_THE_FILES_FAULT.includes(outcome.code)) throw outcome;
      progress({ stage: "read", fraction: ++doneCount / files.length });
      return outcome;
    }
    return Promise.all(files.map((file) => inTurn(() => outcomeOf(file))));
  });

async function spelledOut(ipc: Uint8Array, base64: string, request: ReadRequest): Promise<StoredSchema> {
  const { readIpc } = await import("../../read/arrow/read-ipc.js");
  const columns = await extractTable(await readIpc(memorySource(ipc), { ...request, read: {} }), request.runner);
  return { base64, columns: columns.map(({ name, typed }) => ({ name, type: columnType(typed) })) };
}

async function footerOfTable(table: RawTable, { runner }: ReadRequest): Promise<Footer> {
  const [{ tableToIPC }, { toArrowTable }, columns] = await Promise.all([
    import("apache-arrow"),
    import("../../write/to-arrow-table.js"),
    extractTable(table, runner),
  ]);
  const empty = columns.map(({ name, typed, arrow }) => ({
    name,
    typed: onceSettled(name, table.notes) ?? sliceCol(typed, 0, 0),
    arrow: arrow && { field: arrow.field, chunks: [] },
  }));
  const schema = {
    base64: base64Of(tableToIPC(await toArrowTable(empty, runner))),
    columns: empty.map(({ name, typed }) => ({ name, type: columnType(typed) })),
  };
  return { format: table.source.format, rowCount: table.rowCount, schema };
}

/** Another file of the dataset usually settles the order of day and month, or the decimal mark. */
function onceSettled(name: string, { ambiguousDates, ambiguousNumbers }: ReaderNotes): TypedCol | undefined {
  const noRows = { storage: "owned", chunks: [], starts: [0] } as const;
  if (ambiguousDates?.includes(name)) return { kind: "Date", ...noRows };
  return ambiguousNumbers?.includes(name) ? { kind: "F64", ...noRows } : undefined;
}
