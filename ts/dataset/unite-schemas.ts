import type { ColumnType } from "../column/typed-col.js";
import type { DatasetProblem } from "../read/dataset-problem.js";
import type { ReadOptions } from "../read/read-options.js";
import { declaredType } from "../read/text/column-plan.js";
import type { DatasetColumn, StoredShape } from "./dataset-shape.js";
import type { Partition } from "./partitions.js";

/** Each is a type, and the narrower one that it can hold. */
const WIDENINGS: [ColumnType, ColumnType][] = [
  ["float", "integer"],
  ["decimal", "integer"],
  ["datetime", "date"],
];

/** The type that can hold all of these, if there is one. Reading checks that the values do fit. */
export function widestType(types: Iterable<ColumnType | undefined>): ColumnType | undefined {
  const distinct = [...new Set(types)].filter((type) => type !== undefined && type !== "null");
  if (distinct.length <= 1) return distinct[0] ?? "null";
  return WIDENINGS.find((pair) => distinct.every((type) => pair.includes(type)))?.[0];
}

/**
 * What is to be said of one column. `types` has its type in each file, or undefined where the file lacks it. In a
 * conflict, `variants` tells apart what has one type and still does not unite, such as times with and without a zone.
 */
export function columnProblems(
  column: string,
  fileNames: readonly string[],
  types: readonly (ColumnType | undefined)[],
  variants?: readonly (string | undefined)[],
): DatasetProblem[] {
  const absent = fileNames.filter((_, file) => types[file] === undefined);
  const problems: DatasetProblem[] = absent.length > 0 ? [{ kind: "absent-column", column, files: absent }] : [];
  const groups = new Map<string, { type: ColumnType; files: string[] }>();
  for (const [file, variant] of variants?.entries() ?? []) {
    const type = types[file];
    if (!variant || !type || type === "null") continue;
    if (!groups.has(variant)) groups.set(variant, { type, files: [] });
    groups.get(variant)?.files.push(fileNames[file]);
  }
  const [usual, ...others] = [...groups.values()].sort((a, b) => b.files.length - a.files.length);
  for (const { type, files } of others) {
    problems.push({ kind: "type-conflict", column, files, types: { here: type, usual: usual.type } });
  }
  return problems;
}

/** Columns by name, in the order in which they first appear, and then the partitions. */
export function uniteSchemas(
  { files, schemas }: StoredShape,
  partitions: readonly Partition[],
  read: ReadOptions,
): { columns: DatasetColumn[]; problems: DatasetProblem[] } {
  const typesBySchema = schemas.map(({ columns }) => new Map(columns.map(({ name, type }) => [name, type])));
  const names = new Set([
    ...typesBySchema.flatMap((types) => [...types.keys()]),
    ...partitions.map(({ name }) => name),
  ]);
  const fileNames = files.map(({ name }) => name);
  const problems: DatasetProblem[] = [];
  const columns = [...names].map((name): DatasetColumn => {
    const declared = declaredType(read, name);
    const inSchemas = typesBySchema.map((types) => types.get(name));
    const common = inSchemas.includes(undefined) ? undefined : widestType(inSchemas);
    if (common) return { name, type: declared ?? common };
    const partition = partitions.find((other) => other.name === name);
    const types = files.map(
      ({ schema }, file) => inSchemas[schema] ?? (partition?.texts[file] === undefined ? undefined : partition.type),
    );
    const type = declared ?? widestType(types);
    problems.push(...columnProblems(name, fileNames, types, type ? undefined : types));
    return { name, type: type ?? "string" };
  });
  return { columns, problems };
}
