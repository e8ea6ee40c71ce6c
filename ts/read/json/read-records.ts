import { isRecord } from "../../errors/option-rules.js";
import type { ByteSource } from "../byte-source.js";
import { assertWithin } from "../limits.js";
import type { ReadRequest } from "../raw-table.js";
import { columnPlan } from "../text/column-plan.js";
import { DraftTable } from "../text/draft-table.js";
import { LineMapBuilder } from "../text/line-map.js";
import { type BlockRange, readInBlocks } from "../text/read-in-blocks.js";
import { type Part, type Plan, packPlans } from "../text/readings.js";
import { faultAt, notJson } from "./faults.js";
import { type Block, readJsonBlock } from "./kernels.js";

/** Where the first record may start. */
export interface Opening {
  isArray: boolean;
  start: number;
  line: number;
}

export interface Records {
  table: DraftTable;
  /** The keys under which some record has a list or an object. */
  nested: Set<string>;
  lineMap: LineMapBuilder;
}

/** Reads every block once. Columns come in the order in which their keys first appear. */
export async function readRecords(
  bytes: ByteSource,
  opening: Opening,
  request: ReadRequest,
  blockBytes: number,
): Promise<Records> {
  const { read, limits, runner } = request;
  const { isArray } = opening;
  const records: Records = { table: new DraftTable(request), nested: new Set(), lineMap: new LineMapBuilder() };
  const { table, nested, lineMap } = records;
  const positions = new Map<string, number>();
  const declared = [read.types, read.missing].flatMap((names) => (isRecord(names) ? Object.keys(names) : []));
  /** For each block, the columns that it holds as plain values. */
  const plainColumns: string[][] = [];
  let [line, isClosed] = [opening.line, false];

  function convert(range: BlockRange, plans: readonly Plan[]): Promise<Block> {
    const awaited = declared.filter((name) => !positions.has(name));
    return runner.run(readJsonBlock, {
      ...range,
      isArray,
      names: [...positions.keys(), ...awaited],
      nestedNames: [...nested],
      plans: packPlans([...plans, ...awaited.map((name) => columnPlan(read, name))], columnPlan(read)),
      mostColumns: limits.maxColumns,
      keepsStrings: request.asText ?? false,
    });
  }

  function partsOf({ columns }: Block): Part[] {
    const parts: Part[] = [];
    for (const { name, part } of columns) parts[positions.get(name) as number] = part;
    return parts;
  }

  function take(block: Block, range: BlockRange): void {
    assertWithin(limits, "maxColumns", block.fault === "too-wide" ? Infinity : 0);
    if (block.fault) throw faultAt(block, line + block.lineCount);
    for (const { name, isNested } of block.columns) {
      if (isNested) nested.add(name);
      if (positions.has(name)) continue;
      positions.set(name, positions.size);
      table.addColumn(name, columnPlan(read, name));
    }
    assertWithin(limits, "maxColumns", positions.size);
    if (block.rowCount > 0) {
      const firstRow = table.rowCount;
      lineMap.addBlock(firstRow, line, block.jumps);
      const reread = async (plans: readonly Plan[]) => partsOf(await convert(range, plans));
      const placeOf = (row: number): string => `line ${lineMap.lineOf(firstRow + row)}`;
      table.addBlock({ rowCount: block.rowCount, reread, placeOf }, partsOf(block));
      plainColumns.push(block.columns.flatMap(({ name, isNested }) => (isNested ? [] : [name])));
      table.assertWithin(limits, positions.size);
    }
    line += block.lineCount;
    isClosed ||= block.closesArray;
  }

  await readInBlocks(bytes, opening.start, blockBytes, request, {
    read: (range) => convert(range, table.plans),
    take,
    place: () => `line ${line}`,
  });
  if (isArray && !isClosed) throw notJson(line, "the file ends before the list does");
  for (const [block, names] of plainColumns.entries()) {
    for (const name of names) if (nested.has(name)) table.discard(positions.get(name) as number, block);
  }
  return records;
}
