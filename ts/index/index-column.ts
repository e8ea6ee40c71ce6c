import { numberAt } from "../column/cell.js";
import type { Codes } from "../column/chunk.js";
import { type NumberColumn, numberColumn, type TextColumn, textColumn } from "../column/kernel-column.js";
import { type F64Col, isNumberCol, type TypedCol, type WideDecimals } from "../column/typed-col.js";
import { defineKernel } from "../pool/kernel.js";
import type { Runner } from "../pool/runner.js";
import type { ColumnIndex, Levels } from "./column-index.js";

interface Coded {
  codes: Codes;
  levels: Levels;
}

/** `codes` comes along wherever the count gave it for free. */
type Counted = Omit<ColumnIndex, "column" | "codes" | "allLevels"> & { codes?: Codes };

interface Request<Column> {
  column: Column;
  sampleRows: Uint32Array;
}

const indexNumbers = defineKernel<Request<NumberColumn>, Counted>("index_numbers");
const indexText = defineKernel<Request<TextColumn> & { describe: boolean; ordered: boolean }, Counted>("index_text");
const rankNumbers = defineKernel<{ column: NumberColumn }, Coded>("rank_numbers");
const levelsOfCodes = defineKernel<{ codes: Codes; distinct: number }, Levels>("levels_of_codes");

function once<Result>(make: () => Promise<Result>): () => Promise<Result> {
  let made: Promise<Result> | undefined;
  return () => {
    made ??= make();
    return made;
  };
}

/** Counts and orders a column once. Index a column with `masked` values to see it without them. */
export async function indexColumn(column: TypedCol, sampleRows: Uint32Array, runner: Runner): Promise<ColumnIndex> {
  if (!isNumberCol(column)) {
    const request = { column: textColumn(column), sampleRows, describe: column.kind !== "Other", ordered: false };
    return withCodes(column, await runner.run(indexText, request), runner);
  }
  const { codes, ...counted } = settled(await runner.run(indexNumbers, { column: numberColumn(column), sampleRows }));
  if (column.kind === "F64" && column.exact && !column.masked) {
    return indexWideDecimals(column, column.exact, counted, sampleRows, runner);
  }
  const { levels } = counted;
  const coded = once(async () =>
    codes && levels ? { codes, levels } : runner.run(rankNumbers, { column: numberColumn(column) }),
  );
  return {
    ...counted,
    column,
    codes: async () => codes ?? (await coded()).codes,
    allLevels: async () => (await coded()).levels,
  };
}

/** Rust's `None` arrives as an absent key, and its lists of floats as typed arrays. */
function settled(counted: Counted): Counted {
  const histogram = counted.numbers?.histogram;
  if (histogram) [histogram.edges, histogram.counts] = [Array.from(histogram.edges), Array.from(histogram.counts)];
  return { ...counted, sorted: counted.sorted ?? null };
}

function withCodes(column: TypedCol, counted: Counted, runner: Runner): ColumnIndex {
  const { distinct, levels } = counted;
  const codes = counted.codes as Codes;
  const allLevels = once(async () => levels ?? runner.run(levelsOfCodes, { codes, distinct }));
  return { ...settled(counted), column, codes: async () => codes, allLevels };
}

/** Counts come from the exact bytes, which tell apart what the nearest floats cannot. Moments come from the floats. */
async function indexWideDecimals(
  column: F64Col,
  { chunks }: WideDecimals,
  floats: Counted,
  sampleRows: Uint32Array,
  runner: Runner,
): Promise<ColumnIndex> {
  const request = { column: { chunks, masked: [] }, sampleRows, describe: true, ordered: true };
  const exact = withCodes(column, await runner.run(indexText, request), runner);
  const withValues = (levels: Levels): Levels => ({
    ...levels,
    values: Float64Array.from(levels.firstRows, (row) => numberAt(column, row)),
  });
  return {
    ...exact,
    text: undefined,
    exactEnds: exact.text && [exact.text.minRow, exact.text.maxRow],
    top: withValues(exact.top),
    levels: exact.levels && withValues(exact.levels),
    numbers: floats.numbers,
    sample: { ...exact.sample, values: floats.sample.values },
    allLevels: once(async () => withValues(await exact.allLevels())),
  };
}
