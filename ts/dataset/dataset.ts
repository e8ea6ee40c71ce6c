import { checkOptions } from "../errors/option-rules.js";
import { TabsightError } from "../errors/tabsight-error.js";
import { columnPosition } from "../errors/unknown-name.js";
import type { DatasetProblem } from "../read/dataset-problem.js";
import { OPENED_SOURCE, type OpenedSource } from "../read/open-source.js";
import { DATASET_RULES, type DatasetLocation, type DatasetOptions } from "./dataset-options.js";
import { type DatasetColumn, type DatasetShape, publicShape } from "./dataset-shape.js";
import { listFiles } from "./list/list-files.js";
import { partitionsOf } from "./partitions.js";
import { takeShape } from "./take-shape.js";
import { uniteSchemas } from "./unite-schemas.js";

/** A source for every other call. It holds no rows, and reads its files anew each time that it is used. */
export interface Dataset {
  readonly rowCount: number;
  readonly columnNames: string[];
  /** The types that the schemas unite to. */
  readonly columns: DatasetColumn[];
  readonly shape: DatasetShape;
  readonly problems: DatasetProblem[];
  /** How many footers this open had to read, because the cache did not have them. */
  readonly footersRead: number;
  readonly [OPENED_SOURCE]: OpenedSource;
}

export async function datasetAt(location: DatasetLocation, options: DatasetOptions): Promise<Dataset> {
  checkOptions(options, DATASET_RULES);
  const listing = await listFiles(location, options);
  const { shape, files, unreadable, footersRead } = await takeShape(listing, options);
  if (unreadable.length > 0 && (!options.skipUnreadable || files.length === 0)) {
    throw unreadableError(unreadable, listing.files.length);
  }
  const leftOut: DatasetProblem[] = unreadable.map(({ name, error }) => ({
    kind: "unreadable",
    files: [name],
    reason: error.message,
  }));
  if (listing.notTables.length > 0) leftOut.push({ kind: "not-a-table", files: listing.notTables });

  const partitions = partitionsOf(shape.files.map(({ name }) => name));
  const united = uniteSchemas(shape, partitions, options.read ?? {});
  const allNames = united.columns.map(({ name }) => name);
  const wanted = options.columns && [...new Set(options.columns)];
  const columns = wanted?.map((name) => united.columns[columnPosition(name, allNames, "columns")]) ?? united.columns;
  const plan = { shape, files, partitions, leftOut, wanted, read: options.read ?? {} };
  return {
    rowCount: shape.files.reduce((sum, { rowCount }) => sum + rowCount, 0),
    columnNames: columns.map(({ name }) => name),
    columns,
    shape: publicShape(shape),
    problems: [...leftOut, ...united.problems.filter(({ column }) => wanted?.includes(column as string) ?? true)],
    footersRead,
    [OPENED_SOURCE]: { read: async (request) => (await import("./read/read-dataset.js")).readDataset(plan, request) },
  };
}

const MOST_NAMED = 5;

function unreadableError(unreadable: { name: string; error: TabsightError }[], fileCount: number): TabsightError {
  const [{ name, error }, ...others] = unreadable;
  const named = others.slice(0, MOST_NAMED).map((other) => other.name);
  const more = others.length > MOST_NAMED ? ` and ${others.length - MOST_NAMED} more` : "";
  const rest = others.length > 0 ? ` Nor can ${named.join(", ")}${more}.` : "";
  const canSkip = unreadable.length < fileCount;
  const advice = canSkip ? " Set `skipUnreadable` to go on with the other files." : "";
  return new TabsightError(error.code, `The dataset's file ${name} cannot be read. ${error.message}${rest}${advice}`, {
    option: error.option ?? (canSkip ? "skipUnreadable" : undefined),
  });
}
