// A table's columns as rules see them, each indexed once and only when a rule asks for it.
import type { Cell } from "../column/cell.js";
import { columnType, isNumberCol, isStrCol, type TypedCol } from "../column/typed-col.js";
import type { IndexedColumn } from "../frame/frame.js";
import type { ColumnIndex } from "../index/column-index.js";
import { indexColumn } from "../index/index-column.js";
import { sampleRows } from "../index/sample-rows.js";
import type { Runner } from "../pool/runner.js";
import { type ParsedColumn, parseColumn } from "../read/text/parse-column.js";
import { columnNamesOf, type TableData } from "../table/table-data.js";
import type { CheckRule, Checks, TypeRule } from "./checks.js";
import { statedNumbers } from "./stated-numbers.js";
import { whyAbsent } from "./why-absent.js";

export interface CheckedColumn extends IndexedColumn {
  /** Without placeholders, and parsed where it is text that a type rule says is not. */
  readonly usable: ColumnIndex;
  /** Where it was parsed: the cells that could not be. */
  readonly parsing?: ParsedColumn;
}

/** Why a rule could not run. It makes a failed result, never an error. */
export class CannotRun extends Error {}

/** Rules read no sample, but finding a time axis from its parts does. */
const SAMPLE_ROWS = 2048;

/** Each costs a search of every name, and the wrong file may lack thousands of columns. */
const MOST_HINTS = 50;

const PARSED_AS = {
  integer: "number",
  float: "number",
  decimal: "number",
  date: "date",
  datetime: "date",
  boolean: "boolean",
  string: undefined,
} as const;

export const statedTypes = (rules: readonly CheckRule[]): Map<string, TypeRule["type"]> =>
  new Map(rules.flatMap((rule) => (rule.kind === "type" ? [[rule.column, rule.type]] : [])));

function masked(column: TypedCol, values: readonly Cell[]): TypedCol {
  if (values.length === 0) return column;
  if (!isNumberCol(column)) return isStrCol(column) ? { ...column, masked: values.map(String) } : column;
  return { ...column, masked: values.flatMap((value) => statedNumbers(value, column)) };
}

export class CheckedTable {
  readonly names: string[];
  readonly sampleRows: Uint32Array;
  readonly #positions: Map<string, number>;
  readonly #columns = new Map<string, Promise<CheckedColumn>>();
  readonly #indexes: Map<TypedCol, ColumnIndex>;
  readonly #types: Map<string, TypeRule["type"]>;
  readonly #placeholders = new Map<string, Cell[]>();
  #hintsGiven = 0;

  constructor(
    readonly data: TableData,
    { rules, placeholders = [] }: Checks,
    readonly runner: Runner,
    /** How many failing rows a rule names. */
    readonly limit: number,
    indexes: readonly ColumnIndex[],
  ) {
    this.names = columnNamesOf(data);
    this.#positions = new Map(this.names.map((name, position) => [name, position]));
    this.sampleRows = sampleRows(data.rowCount, indexes[0]?.sample.codes.length ?? SAMPLE_ROWS);
    this.#indexes = new Map(indexes.map((index) => [index.column, index]));
    this.#types = statedTypes(rules);
    for (const { column, values } of placeholders) {
      this.#placeholders.set(column, [...(this.#placeholders.get(column) ?? []), ...values]);
    }
  }

  column(name: string): Promise<CheckedColumn> {
    if (!this.#columns.has(name)) this.#columns.set(name, this.#prepare(name));
    return this.#columns.get(name) as Promise<CheckedColumn>;
  }

  columns(names: readonly string[]): Promise<CheckedColumn[]> {
    return Promise.all(names.map((name) => this.column(name)));
  }

  /** Of numbers or times. */
  async numbers(name: string): Promise<ColumnIndex> {
    const { usable, type } = await this.column(name);
    if (isNumberCol(usable.column)) return usable;
    throw new CannotRun(
      `${name} is of type ${type}, not numbers or times. A type rule for it names the cells at fault.`,
    );
  }

  /** As it was read. */
  typed(name: string): TypedCol {
    return this.data.columns[this.#positionOf(name)].typed;
  }

  #positionOf(name: string): number {
    const position = this.#positions.get(name);
    if (position !== undefined) return position;
    const hint = this.#hintsGiven++ < MOST_HINTS ? whyAbsent(name, this.names, this.data.source.read.delimiter) : "";
    throw new CannotRun(`The table has no column ${JSON.stringify(name)}. ${hint}`.trim());
  }

  async #prepare(name: string): Promise<CheckedColumn> {
    const position = this.#positionOf(name);
    const { typed } = this.data.columns[position];
    const placeholders = this.#placeholders.get(name) ?? [];
    const plain = masked(typed, placeholders);
    const as = PARSED_AS[this.#types.get(name) ?? "string"];
    const parsing =
      as && isStrCol(plain) ? await parseColumn(plain, as, this.data.source.read, this.runner) : undefined;
    const usable = parsing ? masked(parsing.parsed, placeholders) : plain;
    const index = async (column: TypedCol): Promise<ColumnIndex> =>
      this.#indexes.get(column) ?? indexColumn(column, this.sampleRows, this.runner);
    const [raw, other] = await Promise.all([index(typed), usable === typed ? undefined : index(usable)]);
    return { position, name, type: columnType(typed), raw, usable: other ?? raw, parsing };
  }
}
