import { columnType } from "../column/typed-col.js";
import type { Budget } from "../detect/detector.js";
import { buildFrame } from "../frame/build-frame.js";
import type { Frame, IndexedColumn } from "../frame/frame.js";
import { provisionalRole } from "../frame/roles.js";
import { indexColumn } from "../index/index-column.js";
import { sampleRows } from "../index/sample-rows.js";
import { byteWeight } from "../pool/blocks.js";
import { columnCard } from "../report/column-card.js";
import type { Call } from "../table/call.js";
import { columnNamesOf, type TableData } from "../table/table-data.js";
import { checkColumnNames, type ProfileOptions } from "./profile-options.js";

/** A correlation on 8,192 rows is known to about 0.01. A sample's codes are 16-bit, which bounds `deep`. */
const SAMPLE_ROWS: Record<Budget, number> = { quick: 8192, standard: 8192, deep: 32_768 };

/** Indexes every column, and gives each its role. */
export async function frameOf(data: TableData, options: ProfileOptions, { runner, progress }: Call): Promise<Frame> {
  checkColumnNames(options, columnNamesOf(data));
  const { rowCount, source, notes } = data;
  const sample = sampleRows(rowCount, SAMPLE_ROWS[options.budget ?? "standard"]);
  const columns: IndexedColumn[] = new Array(data.columns.length);
  let done = 0;
  const index = async (position: number): Promise<void> => {
    const { name, typed } = data.columns[position];
    const column = { position, name, type: columnType(typed), raw: await indexColumn(typed, sample, runner) };
    columns[position] = column;
    if (!options.onProgress) return;
    const card = columnCard({ ...column, role: provisionalRole(column, rowCount) }, options.redact);
    progress({ stage: "index", fraction: ++done / columns.length, cards: [card] });
  };
  // The heaviest first, so that no worker is left with a long one at the end.
  const weights = data.columns.map(({ typed }) => byteWeight(typed.chunks));
  await Promise.all([...weights.keys()].sort((a, b) => weights[b] - weights[a]).map(index));
  return buildFrame({ rowCount, columns, sampleRows: sample, source, notes, hints: options.hints ?? {}, runner });
}
