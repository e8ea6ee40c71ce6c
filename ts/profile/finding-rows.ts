import type { Detector, RowsRequest } from "../detect/detector.js";
import { builtInDetector } from "../detect/plan-passes.js";
import { invalidOption, isBoolean, isRecord, type Rules, wholeNumberIn } from "../errors/option-rules.js";
import { TabsightError } from "../errors/tabsight-error.js";
import { columnPosition } from "../errors/unknown-name.js";
import { selectRows, wherePresent } from "../index/select-rows.js";
import { lineIn } from "../report/lines.js";
import type { AnyFinding } from "../report/report.js";
import { partOf, runCall } from "../table/call.js";
import { loadTable, type Source } from "../table/load-table.js";
import { type RowObject, rowObjects } from "../table/row-objects.js";
import type { RowRange } from "../table/table.js";
import { columnNamesOf } from "../table/table-data.js";
import { frameOf } from "./frame-of.js";
import { PROFILE_RULES, type ProfileOptions } from "./profile-options.js";

/** Give the `read`, `hints`, `budget` and `detectors` that the report was made with. */
export interface FindingRowsOptions extends ProfileOptions, RowRange {
  /** The rows that break the finding, in place of those that show it. */
  breaking?: boolean;
}

export interface FindingRows {
  /** Of all such rows, whatever the `offset` and `limit`. */
  count: number;
  /** `row` counts from 0. `line` is the file's line or the sheet's row, where there is one. */
  rows: { row: number; line?: number; cells: RowObject }[];
}

const DEFAULT_LIMIT = 100;

const RULES: Rules<FindingRowsOptions> = {
  ...PROFILE_RULES,
  breaking: isBoolean,
  offset: wholeNumberIn(0),
  limit: wholeNumberIn(0),
};

/** The rows behind a finding, or the rows that break it. */
export const findingRows = (
  source: Source,
  finding: AnyFinding,
  options: FindingRowsOptions = {},
): Promise<FindingRows> =>
  runCall(options, RULES, async (call) => {
    const detector = detectorOf(finding, options);
    const data = await loadTable(source, partOf(call, 0, 0.5));
    const frame = await frameOf(data, options, partOf(call, 0.5, 1));
    const names = columnNamesOf(data);
    const columns = finding.columns.map((name) => frame.allColumns[columnPosition(name, names)]);
    const request = { columns, evidence: finding.evidence, frame, runner: call.runner };
    const all = options.breaking ? ((await detector.exceptions?.(request)) ?? []) : await rowsBehind(detector, request);

    const { offset = 0, limit = DEFAULT_LIMIT } = options;
    const rows = Array.from({ length: Math.min(limit, all.length - offset) }, (_, place) => all[offset + place]);
    const objects = await rowObjects(data, rows, call.runner);
    return {
      count: all.length,
      rows: rows.map((row, place) => ({ row, ...lineIn(data.lineMap, row), cells: objects[place] })),
    };
  });

function detectorOf(finding: AnyFinding, { detectors = [] }: ProfileOptions): Detector {
  if (!isRecord(finding?.evidence)) throw invalidOption("finding", "one of a report's findings", finding);
  if (finding.redacted) {
    throw new TabsightError("INVALID_REPORT", "A redacted finding no longer says which rows are meant.");
  }
  const own = detectors.find((choice) => typeof choice !== "string" && choice.id === finding.kind);
  const detector = (own as Detector | undefined) ?? builtInDetector(finding.kind);
  if (detector) return detector;
  const message = `No detector finds ${JSON.stringify(finding.kind)}. If it is your own, pass it in \`detectors\`.`;
  throw new TabsightError("INVALID_OPTION", message, { option: "detectors" });
}

async function rowsBehind(detector: Detector, request: RowsRequest<object>): Promise<ArrayLike<number>> {
  if (detector.rows) return detector.rows(request);
  const complete = request.columns.map(({ usable }) => wherePresent(usable));
  const [{ rows }, exceptions = []] = await Promise.all([
    selectRows(complete, request.runner),
    detector.exceptions?.(request),
  ]);
  if (exceptions.length === 0) return rows;
  const broken = new Set(Array.from(exceptions));
  return rows.filter((row) => !broken.has(row));
}
