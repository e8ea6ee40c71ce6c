import type { Cell } from "../column/cell.js";
import type { ColumnType, TypedCol } from "../column/typed-col.js";
import { columnType } from "../column/typed-col.js";
import { numberIn } from "../errors/option-rules.js";
import type { SortOrder } from "../index/column-index.js";
import { checkOrder, type OrderCheck, orderRows } from "../index/row-order.js";
import type { Runner } from "../pool/runner.js";
import { orderOf, quantileOf, type RankedColumn, rankedColumn } from "./ranked-column.js";
import type { TableColumn } from "./table-data.js";

/** What a table lends to its columns. Both throw once it is closed. */
export interface ColumnHost {
  column(): TableColumn;
  run<Result>(work: (runner: Runner) => Promise<Result>): Promise<Result>;
}

/** One column of a table. The first question scans it, and on a sorted column every later one is a look-up. */
export class Column {
  readonly name: string;
  readonly type: ColumnType;
  readonly #host: ColumnHost;
  #check?: OrderCheck;
  #ranked?: RankedColumn;

  /** @internal */
  constructor(host: ColumnHost) {
    const { name, typed, checked } = host.column();
    [this.name, this.type, this.#host, this.#check] = [name, columnType(typed), host, checked];
  }

  /** Null where the values are in no order, or where there are fewer than two and no order was set. */
  async sortOrder(): Promise<SortOrder | null> {
    const { typed, sorted } = this.#host.column();
    if (sorted) return sorted;
    const check = await this.#checkOrder(typed);
    return check.firstFall === check.firstRise ? null : orderOf(check);
  }

  min(): Promise<Cell> {
    return this.quantile(0);
  }

  max(): Promise<Cell> {
    return this.quantile(1);
  }

  /** Of the finite values, for `q` from 0 to 1. Null where there is none. */
  async quantile(q: number): Promise<Cell> {
    numberIn(0, 1)(q, "q");
    const { typed } = this.#host.column();
    this.#ranked ??= await this.#rank(typed);
    return quantileOf(typed, this.#ranked, q);
  }

  async #checkOrder(typed: TypedCol): Promise<OrderCheck> {
    this.#check ??= await this.#host.run((runner) => checkOrder(typed, runner));
    return this.#check;
  }

  async #rank(typed: TypedCol): Promise<RankedColumn> {
    const check = await this.#checkOrder(typed);
    const order = orderOf(check);
    if (order) return rankedColumn(typed, order, check.presentRows);
    const { rows, present } = await this.#host.run((runner) => orderRows(typed, false, runner));
    return rankedColumn(typed, "ascending", rows.subarray(0, present));
  }
}
