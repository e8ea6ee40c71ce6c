// The comparison of two tables: plain data, whose JSON is byte-stable.
import type { OverlayChart } from "../detect/chart.js";
import type { Coverage } from "../detect/finding.js";
import type { ColumnCard, ReportSource, SCHEMA_VERSION } from "../report/report.js";
import type { Both } from "./both.js";
import type { Change } from "./kinds.js";

/** A dropped column has no `after`, and an added one no `before`. A renamed one has two names. */
export interface ComparedColumn extends Partial<Both<ColumnCard>> {
  /** As findings name it: its name in the second table, unless it was dropped. */
  name: string;
  /** Missing cells and placeholders are left out. Absent under `redact`, and where the values cannot share an axis. */
  chart?: OverlayChart;
}

export interface ComparedTable {
  rowCount: number;
  columnCount: number;
  source: ReportSource;
}

export interface Comparison extends Both<ComparedTable> {
  schemaVersion: typeof SCHEMA_VERSION;
  headline: string;
  /** No cell value is in this comparison. */
  redacted?: true;
  /** In the second table's order, and then the dropped ones. */
  columns: ComparedColumn[];
  /** Most important first. Their `exampleRows` are rows of the second table. */
  findings: Change[];
  coverage: Coverage[];
}
