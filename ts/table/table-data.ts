import { extractTable } from "../extract/extract-columns.js";
import type { SortOrder } from "../index/column-index.js";
import type { OrderCheck } from "../index/row-order.js";
import type { OpenedSource } from "../read/open-source.js";
import type { RawTable, ReadRequest } from "../read/raw-table.js";
import type { OutputColumn } from "../write/output-column.js";

export interface TableColumn extends OutputColumn {
  /** Set by `sort` and `setSorted`. */
  readonly sorted?: SortOrder;
  /** The scan that confirmed `sorted`. */
  readonly checked?: OrderCheck;
}

/** A table that has been read and extracted. It never changes. */
export interface TableData extends Omit<RawTable, "columns"> {
  readonly columns: readonly TableColumn[];
  /** Absent where the rows are no longer those of a source, as after a sort. */
  readonly opened?: OpenedSource;
}

export async function readTableData(opened: OpenedSource, request: ReadRequest): Promise<TableData> {
  const raw = await opened.read(request);
  const columns = await extractTable(raw, request.runner);
  return { ...raw, columns, opened, requestedRead: raw.requestedRead ?? request.read };
}

export const columnNamesOf = ({ columns }: TableData): string[] => columns.map(({ name }) => name);
