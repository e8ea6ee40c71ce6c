import type { Data } from "apache-arrow";
import { Type } from "apache-arrow/enum";
import type { NumberChunk } from "../../column/chunk.js";
import { type Chunked, chunked } from "../../column/chunked.js";
import { type DatetimeCol, type NumberCol, nullCol, type TextCol, type TypedCol } from "../../column/typed-col.js";
import { TabsightError } from "../../errors/tabsight-error.js";
import type { Runner } from "../../pool/runner.js";
import type { ArrowColumn } from "../../read/raw-table.js";
import { checkText, type KernelArray, toNumbers, toText, toWideDecimals } from "./arrow-kernels.js";
import { borrowNumbers, borrowText } from "./borrow.js";
import { extractDictionary } from "./extract-dictionary.js";
import { joinShortArrays } from "./join-arrays.js";
import { kernelArray } from "./kernel-array.js";
import { type Layout, layoutOf } from "./layout-of.js";

type Numbers = Chunked<NumberChunk> & Pick<NumberCol, "storage">;

/** A long chunk is converted in runs of this many rows, which spreads it over the workers and bounds their memory. */
const MOST_RUN_ROWS = 2 ** 18;

export async function extractArrow(name: string, column: ArrowColumn, runner: Runner): Promise<TypedCol> {
  try {
    return await extractValues(column, runner);
  } catch (error) {
    const advice = error instanceof TabsightError && ADVICE[error.code];
    if (!advice) throw error;
    throw new TabsightError(error.code, `Column ${JSON.stringify(name)} cannot be read: ${error.message}. ${advice}`);
  }
}

const ADVICE: Partial<Record<TabsightError["code"], string>> = {
  MALFORMED_FILE: "The Arrow data is damaged: copy or write it again.",
  UNSUPPORTED: "Cast it to a plain type.",
  LIMIT_EXCEEDED: "Write the table in smaller batches.",
};

async function extractValues(column: ArrowColumn, runner: Runner): Promise<TypedCol> {
  const layout = layoutOf(column.field);
  const { kind, width, scale = 0, zoned = false } = layout;
  const chunks = column.chunks.filter(({ length }) => length > 0);
  const runs = (): KernelArray[] => joinShortArrays(chunks.flatMap((data) => runsOf(data, layout)));
  function borrowed(): Numbers {
    const arrays = joinShortArrays(chunks.map((data) => kernelArray(data, layout)));
    const storage = arrays.length < chunks.length ? "owned" : chunks.length > 1 ? "chunked" : "borrowed";
    return { storage, ...chunked(arrays.map(borrowNumbers)) };
  }
  /** Nothing where the conversion would lose something. */
  async function converted(): Promise<Numbers | undefined> {
    const parts = await Promise.all(runs().map((array) => runner.run(toNumbers, array)));
    return parts.every((part) => part !== undefined) ? { storage: "owned", ...chunked(parts) } : undefined;
  }
  const datetimes = (): DatetimeCol => ({ kind: "Datetime", scale: (scale - 6) as -6, zoned, ...borrowed() });

  switch (kind) {
    case "null":
      return nullCol(chunks.reduce((rows, { length }) => rows + length, 0));
    case "signed":
    case "unsigned":
      return { kind: "I64", ...(kind === "unsigned" && width === 8 && { unsigned: true }), ...borrowed() };
    case "float":
      return { kind: "F64", ...(width === 2 ? ((await converted()) as Numbers) : borrowed()) };
    case "bool":
      return { kind: "Bool", ...((await converted()) as Numbers) };
    case "timestamp":
      return datetimes();
    case "date": {
      // Dates in milliseconds should be whole days, but JavaScript writers keep a time of day in them.
      const days = width === 4 ? borrowed() : await converted();
      return days ? { kind: "Date", ...days } : datetimes();
    }
    case "decimal": {
      if (column.field.type.typeId === Type.Duration) return { kind: "I64", scale, unit: "seconds", ...borrowed() };
      const narrow = width <= 8 ? borrowed() : await converted();
      return narrow ? { kind: "I64", scale, ...narrow } : wideDecimals(runs(), scale, runner);
    }
    case "dictionary":
      return extractDictionary(column, layout, runner, extractValues);
    default:
      return textColumn(runs(), layout, String(column.field.type), runner);
  }
}

function runsOf(data: Data, layout: Layout): KernelArray[] {
  // Every run of views would need all the buffers that they refer to.
  const step = layout.via === "views" ? data.length : MOST_RUN_ROWS;
  if (data.length <= step) return [kernelArray(data, layout)];
  return Array.from({ length: Math.ceil(data.length / step) }, (_, run) =>
    kernelArray(data, layout, run * step, Math.min(data.length, (run + 1) * step)),
  );
}

async function wideDecimals(runs: KernelArray[], scale: number, runner: Runner): Promise<TypedCol> {
  const parts = await Promise.all(runs.map((array) => runner.run(toWideDecimals, array)));
  const exact = { scale, ...chunked(parts.map((part) => part.exact)) };
  return { kind: "F64", storage: "owned", exact, ...chunked(parts.map(({ nearest }) => nearest)) };
}

async function textColumn(runs: KernelArray[], layout: Layout, typeName: string, runner: Runner): Promise<TextCol> {
  const { kind, via, width } = layout;
  const isBorrowed = (kind === "text" || kind === "binary") && via === "offsets" && width === 4;
  const parts = runs.map((array) =>
    isBorrowed ? runner.run(checkText, array).then(() => borrowText(array)) : runner.run(toText, array),
  );
  const text = chunked(await Promise.all(parts));
  if (kind === "text" || kind === "time" || kind === "uuid") return { kind: isBorrowed ? "Str" : "StrOwned", ...text };
  return { kind: "Other", typeName, encoding: kind === "binary" ? "binary" : "json", ...text };
}
