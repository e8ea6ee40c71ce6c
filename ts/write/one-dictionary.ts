import { type Data, Dictionary, Field, Int32, makeData, Vector } from "apache-arrow";
import { type Cell, cellAt } from "../column/cell.js";
import { lookUpNumbers } from "../extract/arrow/arrow-kernels.js";
import { borrowNumbers } from "../extract/arrow/borrow.js";
import { extractArrow } from "../extract/arrow/extract-arrow.js";
import { type DictionaryRun, dictionaryRuns, entriesOf, entryCount } from "../extract/arrow/extract-dictionary.js";
import { kernelArray } from "../extract/arrow/kernel-array.js";
import { layoutOf, propertiesOf } from "../extract/arrow/layout-of.js";
import type { Runner } from "../pool/runner.js";
import type { ArrowColumn } from "../read/raw-table.js";
import { ownData, ownType } from "./own-arrow.js";
import { packColumn } from "./pack-column.js";

/**
 * The same column over a single dictionary, as an IPC file requires. Streams and Parquet files may have a new one for
 * each batch. Entries keep the order in which they first appear.
 */
export async function withOneDictionary(column: ArrowColumn, runner: Runner): Promise<ArrowColumn> {
  const { field } = column;
  const layout = layoutOf(field);
  const runs = layout.kind === "dictionary" ? dictionaryRuns(column.chunks) : [];
  if (runs.length <= 1) return column;

  const { newPlaces, parts, count } = await mergeEntries(field, runs, runner);
  const source = ownType(field.type) as Dictionary;
  const fits = count <= 2 ** (source.indices.bitWidth - Number(source.indices.isSigned));
  const type = fits ? source : new Dictionary(source.dictionary, new Int32(), 0, source.isOrdered);
  const dictionary = new Vector(parts);
  const chunks = runs.flatMap((run, position) =>
    run.chunks.map(async (chunk): Promise<Data> => {
      const entries = [{ values: newPlaces[position] }];
      const indices = [borrowNumbers(kernelArray(chunk, layout))];
      const { values, validity } = await runner.run(lookUpNumbers, { indices, entries });
      const typed = {
        kind: "I64",
        storage: "owned",
        chunks: [{ values, validity }],
        starts: [0, chunk.length],
      } as const;
      const places = { name: field.name, typed, sourceType: type.indices };
      const [packed] = (await packColumn(places, [[0, chunk.length]], runner)).chunks;
      return makeData({ type, length: chunk.length, data: packed.values, nullBitmap: validity?.bytes, dictionary });
    }),
  );
  return { field: new Field(field.name, type, field.nullable, field.metadata), chunks: await Promise.all(chunks) };
}

/** The distinct entries, as slices of the dictionaries that first had them, and where each run's entries now lie. */
async function mergeEntries(
  field: Field,
  runs: DictionaryRun[],
  runner: Runner,
): Promise<{ newPlaces: Uint32Array[]; parts: Data[]; count: number }> {
  const values = await extractArrow(field.name, entriesOf(field, runs), runner);
  const valueType = ownType(propertiesOf(field.type).dictionary);
  const places = new Map<Cell, number>();
  const newPlaces: Uint32Array[] = [];
  const parts: Data[] = [];
  let row = 0;
  for (const run of runs) {
    await runner.pause();
    // Missing rows look up the first entry, so there has to be one.
    const mapping = new Uint32Array(Math.max(1, entryCount(run)));
    let entry = 0;
    for (const data of run.entries) {
      let newFrom = 0;
      const keepUpTo = (end: number): void => {
        if (end > newFrom) parts.push(ownData(data.slice(newFrom, end - newFrom), valueType, new Map()));
        newFrom = end + 1;
      };
      for (let place = 0; place < data.length; place++) {
        const cell = cellAt(values, row++);
        if (places.has(cell)) keepUpTo(place);
        else places.set(cell, places.size);
        mapping[entry++] = places.get(cell) as number;
      }
      keepUpTo(data.length);
    }
    newPlaces.push(mapping);
  }
  return { newPlaces, parts: parts.length > 0 ? parts : [makeData({ type: valueType })], count: places.size };
}
