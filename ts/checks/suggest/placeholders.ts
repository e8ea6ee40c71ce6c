import type { Cell } from "../../column/cell.js";
import type { Report } from "../../report/report.js";
import type { Checks } from "../checks.js";

export type Placeholders = NonNullable<Checks["placeholders"]>;

export function placeholdersOf({ findings, overview }: Report): Placeholders {
  const byColumn = new Map<string, Exclude<Cell, null>[]>();
  for (const { kind, columns, evidence } of overview.redacted ? [] : findings) {
    if (kind !== "sentinel" || evidence.value === null) continue;
    for (const column of columns) byColumn.set(column, [...(byColumn.get(column) ?? []), evidence.value]);
  }
  return Array.from(byColumn, ([column, values]) => ({ column, values }));
}
