import { cellAt } from "../../column/cell.js";
import { isStrCol, type TypedCol } from "../../column/typed-col.js";
import { TabsightError } from "../../errors/tabsight-error.js";
import type { ByteSource } from "../byte-source.js";
import type { RawTable, ReadRequest } from "../raw-table.js";
import { asUtf8 } from "../text/as-utf8.js";
import { assertColumnsExist, declaredType } from "../text/column-plan.js";
import { finishColumns } from "../text/finish-columns.js";
import { typedTable } from "../typed-table.js";
import { SHAPE_ADVICE } from "./faults.js";
import { type Opening, readRecords } from "./read-records.js";

/** Smaller than for delimited text, since a whole block's cells are held at once and should stay in the cache. */
const BLOCK_BYTES = 3 * 2 ** 20;
const OPENING_BYTES = 4096;

async function findOpening(bytes: ByteSource, start: number): Promise<Opening> {
  const head = String.fromCharCode(...(await bytes.read(start, start + OPENING_BYTES)));
  const bracket = /^[ \t\r\n]*\[/.exec(head)?.[0] ?? "";
  return { isArray: bracket !== "", start: start + bracket.length, line: bracket.split(/\r\n?|\n/).length };
}

/** One object around the rows, or around whole columns, would otherwise pass for a table of one row. */
function assertNotWrapped(columns: readonly { name: string; typed: TypedCol }[]): void {
  const nested = columns.filter(({ typed }) => typed.kind === "Other");
  const wrapper = nested.find(({ typed }) => /^\[\{.*\},\{/s.test(String(cellAt(typed, 0))));
  if (!wrapper && (nested.length < 2 || nested.length < columns.length)) return;
  const where = wrapper ? `, with a list of objects under ${JSON.stringify(wrapper.name)}: save that list alone` : "";
  throw new TabsightError("NOT_A_TABLE", `The file is a single JSON object${where}. ${SHAPE_ADVICE}`);
}

/** A `Reader` of JSON arrays of objects, and of NDJSON. `blockBytes` never changes the result. */
export async function readJson(
  file: ByteSource,
  request: ReadRequest,
  blockBytes: number = BLOCK_BYTES,
): Promise<RawTable> {
  const { bytes, start, encoding } = await asUtf8(file, request);
  const opening = await findOpening(bytes, start);
  const read = { ...request.read, decimal: "." as const };
  const { table, nested, lineMap } = await readRecords(bytes, opening, { ...request, read }, blockBytes);
  if (table.columns.length === 0) {
    throw new TabsightError("EMPTY_INPUT", "The JSON has no records with any key. Check the export that made it.");
  }
  assertColumnsExist(
    read,
    table.columns.map(({ name }) => name),
  );

  const finished = await finishColumns(table, request.runner, {
    refine: (name, column) =>
      isStrCol(column) && nested.has(name) && declaredType(read, name) !== "string"
        ? { kind: "Other", typeName: "object", encoding: "json", chunks: column.chunks, starts: column.starts }
        : column,
  });
  if (!opening.isArray && table.rowCount === 1) assertNotWrapped(finished.columns);
  const { decimal: _decimal, ...choices } = finished.read;
  const raw = typedTable(opening.isArray ? "json" : "ndjson", table.rowCount, finished.columns, {});
  return {
    ...raw,
    source: { ...raw.source, read: { encoding, ...choices } },
    notes: finished.notes,
    lineMap: lineMap.finish(),
  };
}
