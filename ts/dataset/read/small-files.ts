// Decoding a column has a fixed cost, which a thousand small Parquet files would pay a thousand times. So neighbours
// with one schema are read as the row groups of one file.
import { lastAtMost, startsOf } from "../../column/chunked.js";
import { sumOf } from "../../detect/stats/sum-of.js";
import { memorySource } from "../../read/byte-source.js";
import type { FieldPlan } from "../../read/parquet/parquet-kernels.js";
import type { ParquetFooter } from "../../read/parquet/read-footer.js";
import type { FileFooter } from "../dataset-shape.js";
import type { FileBytes } from "../list/listed-file.js";
import type { Partition } from "../partitions.js";

export interface ParquetFile {
  bytes: FileBytes;
  footer: ParquetFooter;
}

/** In a larger file, the values cost more than the fixed part. */
const MOST_FILE_BYTES = 2 ** 19;
const MOST_RUN_BYTES = 2 ** 22;

/** The files' positions, cut into the runs that may be read as one. */
export function runsOf(files: readonly FileFooter[], partitions: readonly Partition[]): number[][] {
  const isSmall = ({ format, size }: FileFooter): boolean => format === "parquet" && size <= MOST_FILE_BYTES;
  const areAlike = (first: number, second: number): boolean =>
    isSmall(files[first]) &&
    isSmall(files[second]) &&
    files[first].schema === files[second].schema &&
    partitions.every(({ texts }) => (texts[first] === undefined) === (texts[second] === undefined));
  const runs: number[][] = [];
  let runBytes = 0;
  for (const [position, { size }] of files.entries()) {
    if (position === 0 || runBytes >= MOST_RUN_BYTES || !areAlike(position - 1, position)) {
      runs.push([]);
      runBytes = 0;
    }
    runs[runs.length - 1].push(position);
    runBytes += size;
  }
  return runs;
}

/** One read in place of one for each column. */
export const inMemory = async (bytes: FileBytes): Promise<FileBytes> => ({
  ...memorySource(await bytes.read(0, bytes.size)),
  assertUnchanged: () => bytes.assertUnchanged(),
});

/** One Arrow type may be stored in several ways, and a damaged footer may point into the next file. */
function canFollow(first: ParquetFile, { bytes, footer }: ParquetFile): boolean {
  const isAlike = (field: FieldPlan, position: number): boolean => {
    const model = first.footer.fields[position].footer;
    return (
      field.footer.length === model.length &&
      field.footer.every((byte, at) => byte === model[at]) &&
      field.groups.flat().every(({ start, end }) => start > 0 && start < bytes.size && end <= bytes.size)
    );
  };
  return footer.fields.length === first.footer.fields.length && footer.fields.every(isAlike);
}

/** The files end to end, under one footer. Nothing where they do not store their columns alike. */
export function joinFiles(files: readonly ParquetFile[]): ParquetFile | undefined {
  const [first] = files;
  if (!files.every((file) => canFollow(first, file))) return undefined;
  const starts = startsOf(files.map(({ bytes }) => bytes.size));
  const groupsOf = (position: number): FieldPlan["groups"] =>
    files.flatMap(({ footer }, file) =>
      footer.fields[position].groups.map((chunks) =>
        chunks.map((chunk) => ({ ...chunk, start: starts[file] + chunk.start, end: starts[file] + chunk.end })),
      ),
    );
  const footer = {
    schema: first.footer.schema,
    rowCount: sumOf(files.map(({ footer }) => footer.rowCount)),
    groupRows: Float64Array.from(files.flatMap(({ footer }) => [...footer.groupRows])),
    fields: first.footer.fields.map((field, position) => ({ ...field, groups: groupsOf(position) })),
  };
  const parts = files.map(({ bytes }) => bytes);
  return { footer, bytes: endToEnd(parts, starts) };
}

/** It serves only ranges that lie within one part. */
function endToEnd(parts: readonly FileBytes[], starts: readonly number[]): FileBytes {
  const inPart =
    <Result>(use: (part: FileBytes, start: number, end: number) => Result) =>
    (start: number, end: number): Result => {
      const position = lastAtMost(starts, start);
      return use(parts[position], start - starts[position], end - starts[position]);
    };
  return {
    size: starts[parts.length],
    lazy: inPart((part, start, end) => part.lazy(start, end)),
    read: inPart((part, start, end) => part.read(start, end)),
    assertUnchanged: async () => void (await Promise.all(parts.map((part) => part.assertUnchanged()))),
  };
}
