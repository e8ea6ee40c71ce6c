import type { ByteSource } from "../byte-source.js";
import type { ReaderNotes, ReadRequest } from "../raw-table.js";
import { AS_TEXT, columnPlan } from "../text/column-plan.js";
import { DraftTable } from "../text/draft-table.js";
import { LineMapBuilder } from "../text/line-map.js";
import { type BlockRange, readInBlocks } from "../text/read-in-blocks.js";
import { type Plan, packPlans } from "../text/readings.js";
import { uniqueNames } from "../unique-names.js";
import { faultAt } from "./faults.js";
import type { Layout } from "./find-layout.js";
import { type Block, MOST_EXTRA_COLUMNS, readBlock } from "./kernels.js";

const MOST_EXAMPLES = 20;

export interface Rows {
  table: DraftTable;
  blankRows: number;
  malformed: NonNullable<ReaderNotes["malformedRows"]>;
  lineMap: LineMapBuilder;
}

/** Reads every block once. The table has spare columns at its end, for the fields of long rows. */
export async function readRows(
  bytes: ByteSource,
  layout: Layout,
  request: ReadRequest,
  blockBytes: number,
): Promise<Rows> {
  const { read, limits, runner, asText = false } = request;
  const { dialect, leastFields, mostFields, header } = layout;
  const table = new DraftTable(request);
  const names = Array.from({ length: mostFields + MOST_EXTRA_COLUMNS }, (_, column) => header?.[column] ?? "");
  for (const name of uniqueNames(names)) table.addColumn(name, asText ? AS_TEXT : columnPlan(read, name));

  const malformed: Rows["malformed"] = {
    expectedFields: leastFields,
    short: 0,
    long: 0,
    rows: new Uint32Array(),
    examples: [],
  };
  const rows: Rows = { table, blankRows: 0, malformed, lineMap: new LineMapBuilder() };
  const malformedRows: Uint32Array[] = [];
  let line = layout.dataLine;

  const convert = (range: BlockRange, plans: readonly Plan[]): Promise<Block> =>
    runner.run(readBlock, {
      ...range,
      dialect,
      leastFields,
      mostFields,
      keepsEmptyRows: asText,
      plans: packPlans(plans, AS_TEXT),
    });

  function take(block: Block, range: BlockRange): void {
    if (block.fault) throw faultAt(block.fault, line + block.lineCount);
    const firstRow = table.rowCount;
    rows.blankRows += block.blankRows;
    malformed.short += block.shortRows;
    malformed.long += block.longRows;
    malformedRows.push(block.malformedRows.map((row) => firstRow + row));
    for (let at = 0; 2 * at < block.examples.length && malformed.examples.length < MOST_EXAMPLES; at++) {
      const [offset, fields] = block.examples.subarray(2 * at);
      malformed.examples.push({ row: firstRow + block.malformedRows[at], line: line + offset, fields });
    }
    if (block.rowCount > 0) {
      rows.lineMap.addBlock(firstRow, line, block.jumps);
      const reread = async (plans: readonly Plan[]) => (await convert(range, plans)).parts;
      const placeOf = (row: number): string =>
        `${dialect.isSheet ? "row" : "line"} ${rows.lineMap.lineOf(firstRow + row)}`;
      table.addBlock({ rowCount: block.rowCount, reread, placeOf }, block.parts);
      table.assertWithin(limits, leastFields);
    }
    line += block.lineCount;
  }

  await readInBlocks(bytes, layout.dataStart, blockBytes, request, {
    read: (range) => convert(range, table.plans),
    take,
    place: () => `line ${line}`,
  });
  malformed.rows = new Uint32Array(malformed.short + malformed.long);
  let filled = 0;
  for (const some of malformedRows) {
    malformed.rows.set(some, filled);
    filled += some.length;
  }
  return rows;
}
