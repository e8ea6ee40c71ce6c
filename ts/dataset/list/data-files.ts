// Which of a folder's files hold its rows.
import { TabsightError } from "../../errors/tabsight-error.js";

/** Hidden files, markers such as `_SUCCESS`, and Office's locks. A folder such as `_year=2024` is a partition. */
const HIDDEN = /(^|\/)(\.|~\$|_[^/=]*(\/|$)|(thumbs\.db|desktop\.ini)$)|_\$folder\$$/i;

export const isHidden = (name: string): boolean => HIDDEN.test(name);

const TABLE_LOG = /^(_delta_log|\.hoodie)(\/|$)|^metadata\/.*\.metadata\.json$/;

/** These formats keep deleted and replaced rows on disk, and only their log says which files count. */
export function assertNoTableLog(name: string): void {
  if (!TABLE_LOG.test(name)) return;
  const message = `The folder is a Delta, Hudi or Iceberg table (it has ${name.split("/")[0]}), whose files may hold deleted rows. Export it, or name its current files in a list or a glob.`;
  throw new TabsightError("UNSUPPORTED", message);
}

const TABLE_EXTENSION = /\.(parquet|parq|pq|csv|tsv|tab|psv|json|ndjson|jsonl|xlsx|xlsm|arrows?|feather|ipc|gz)$/i;

export const hasTableExtension = (name: string): boolean => TABLE_EXTENSION.test(name);

/** Where some files have a table's extension, the others are notes and the like. Hive writes files with none. */
export function splitTables<Named extends { name: string }>(files: Named[]): { tables: Named[]; others: Named[] } {
  const others = files.filter(({ name }) => !hasTableExtension(name));
  if (others.length === 0 || others.length === files.length) return { tables: files, others: [] };
  return { tables: files.filter(({ name }) => hasTableExtension(name)), others };
}
