import type { TypedCol } from "../../column/typed-col.js";
import { isRecord } from "../../errors/option-rules.js";
import { TabsightError } from "../../errors/tabsight-error.js";
import { assertWithin } from "../limits.js";
import type { OpenedSource } from "../open-source.js";
import type { ReadRequest } from "../raw-table.js";
import { declaredType } from "../text/column-plan.js";
import { typedTable } from "../typed-table.js";
import { columnOfValues } from "./column-of-values.js";
import { ROWS_PER_PAUSE } from "./encode-values.js";
import { withIsoDates } from "./iso-dates.js";

type NamedValues = [string, ArrayLike<unknown>];

/** What a cell costs once it is in a column, for limits and for deciding on workers. */
const BYTES_PER_CELL = 8;

/** An array of row objects, or an object or Map of columns. It is converted once, so later edits do not reach it. */
export function openObjects(source: object): OpenedSource {
  let converted: { rowCount: number; columns: { name: string; typed: TypedCol }[] } | undefined;
  return {
    async read(request) {
      if (!converted) {
        const named = Array.isArray(source) ? await columnsOfRows(source, request) : columnsOfObject(source);
        const rowCount = named[0][1].length;
        assertSize(rowCount, named.length, request);
        request.runner.expect(rowCount * named.length * BYTES_PER_CELL);
        const columns = [];
        for (const [name, values] of named) {
          columns.push({ name, typed: await columnOfValues(name, values, request.runner) });
          request.onFraction(columns.length / named.length);
        }
        converted = { rowCount, columns };
      }
      const { read, runner, asText } = request;
      const columns = converted.columns.map(async ({ name, typed }) => ({
        name,
        typed: asText || declaredType(read, name) ? typed : await withIsoDates(typed, runner),
      }));
      return typedTable("objects", converted.rowCount, await Promise.all(columns), read);
    },
  };
}

function assertSize(rowCount: number, columnCount: number, { limits }: ReadRequest): void {
  assertWithin(limits, "maxRows", rowCount);
  assertWithin(limits, "maxColumns", columnCount);
  assertWithin(limits, "maxBytes", rowCount * columnCount * BYTES_PER_CELL);
}

/** Columns are in the order in which their keys first appear. A key that a row lacks is missing there. */
async function columnsOfRows(rows: readonly unknown[], request: ReadRequest): Promise<NamedValues[]> {
  const columns = new Map<string, unknown[]>();
  function valuesOf(name: string): unknown[] {
    let values = columns.get(name);
    if (!values) {
      assertSize(rows.length, columns.size + 1, request);
      values = new Array(rows.length);
      columns.set(name, values);
    }
    return values;
  }
  for (let position = 0; position < rows.length; position++) {
    if (position % ROWS_PER_PAUSE === 0) await request.runner.pause();
    const row = rows[position];
    if (row instanceof Map) for (const [name, value] of row) valuesOf(String(name))[position] = value;
    else if (isRecord(row)) for (const name of Object.keys(row)) valuesOf(name)[position] = row[name];
    else throw invalid(`Row ${position} is not an object. Give each row as an object, such as { id: 1, name: "a" }.`);
  }
  if (columns.size > 0) return [...columns];
  throw new TabsightError("EMPTY_INPUT", "The array has no row with a key, so there are no columns to read.");
}

function columnsOfObject(source: object): NamedValues[] {
  const entries: [unknown, unknown][] = source instanceof Map ? [...source] : Object.entries(source);
  if (entries.length === 0) throw new TabsightError("EMPTY_INPUT", "The object has no columns to read.");
  const columns = entries.map(([name, values]): NamedValues => {
    if (Array.isArray(values) || (ArrayBuffer.isView(values) && "length" in values)) {
      return [String(name), values as ArrayLike<unknown>];
    }
    throw invalid(`Column ${JSON.stringify(name)} is not an array or a typed array. Put a single row in an array.`);
  });
  const uneven = columns.find(([, values]) => values.length !== columns[0][1].length);
  if (!uneven) return columns;
  const [first, other] = [columns[0], uneven].map(([name, { length }]) => `${JSON.stringify(name)} has ${length}`);
  throw invalid(`Columns must have the same number of values, but ${first} and ${other}. Fill gaps with null.`);
}

const invalid = (message: string): TabsightError => new TabsightError("INVALID_SOURCE", message);
