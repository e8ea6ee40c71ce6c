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

/** Counts and orders a column once. Index a column with `masked` values to see it without them. */
export async function indexColumn(column: TypedCol, sampleRows: Uint32Array, runner: Runner): Promise<ColumnIndex> {
  if (!isNumberCol(column)) {
    const request = { column: textColumn(column), sampleRows, describe: column.kind !== "Other", ordered: false };
    const counted = await runner.run(indexText, request);
    return indexOf(column, counted, () => codedText(counted, runner));
  }
  const counted = await runner.run(indexNumbers, { column: numberColumn(column), sampleRows });
  if (column.kind === "F64" && column.exact && !column.masked) {
    return indexWideDecimals(column, column.exact, counted, sampleRows, runner);
  }
  const { codes, levels } = counted;
  return indexOf(column, counted, async () =>
    codes && levels ? { codes, levels } : runner.run(rankNumbers, { column: numberColumn(column) }),
  );
}

async function codedText({ codes: given, distinct, levels }: Counted, runner: Runner): Promise<Coded> {
  const codes = given as Codes;
  return { codes, levels: levels ?? (await runner.run(levelsOfCodes, { codes, distinct })) };
}

/** Every field is named, so that all indexes share one hidden class. A spread would slow each later look-up. */
function indexOf(column: TypedCol, counted: Counted, code: () => Promise<Coded>): ColumnIndex {
  const histogram = counted.numbers?.histogram;
  // Rust's lists of floats arrive as typed arrays.
  if (histogram) [histogram.edges, histogram.counts] = [Array.from(histogram.edges), Array.from(histogram.counts)];
  let coded: Promise<Coded> | undefined;
  const codedOnce = (): Promise<Coded> => {
    coded ??= code();
    return coded;
  };
  return {
    column,
    present: counted.present,
    missing: counted.missing,
    nan: counted.nan,
    infinite: counted.infinite,
    distinct: counted.distinct,
    sorted: counted.sorted ?? null,
    sortedStart: counted.sortedStart,
    missingBands: counted.missingBands,
    top: counted.top,
    concentration: counted.concentration,
    numbers: counted.numbers,
    text: counted.text,
    exactEnds: counted.exactEnds,
    levels: counted.levels,
    sample: counted.sample,
    fingerprint: counted.fingerprint,
    codes: async () => counted.codes ?? (await codedOnce()).codes,
    allLevels: async () => (await codedOnce()).levels,
  };
}

/** Counts come from the exact bytes, which tell apart what the nearest floats cannot. Moments come from the floats. */
async function indexWideDecimals(
  column: F64Col,
  { chunks }: WideDecimals,
  floats: Counted,
  sampleRows: Uint32Array,
  runner: Runner,
): Promise<ColumnIndex> {
  const exact = await runner.run(indexText, {
    column: { chunks, masked: [] },
    sampleRows,
    describe: true,
    ordered: true,
  });
  const withValues = (levels: Levels): Levels => ({
    ...levels,
    values: Float64Array.from(levels.firstRows, (row) => numberAt(column, row)),
  });
  const counted: Counted = {
    ...exact,
    text: undefined,
    exactEnds: exact.text && [exact.text.minRow, exact.text.maxRow],
    top: withValues(exact.top),
    levels: exact.levels && withValues(exact.levels),
    numbers: floats.numbers,
    sample: { ...exact.sample, values: floats.sample.values },
  };
  return indexOf(column, counted, async () => {
    const { codes, levels } = await codedText(exact, runner);
    return { codes, levels: withValues(levels) };
  });
}
