import { isRecord } from "../errors/option-rules.js";
import { TabsightError } from "../errors/tabsight-error.js";
import { type Report, SCHEMA_VERSION } from "./report.js";

/** For calls that take a stored report. */
export function assertReport(report: unknown): asserts report is Report {
  const refuse = (message: string): never => {
    throw new TabsightError("INVALID_REPORT", message);
  };
  if (report instanceof Promise) refuse("This is a promise, not a report. Await it first.");
  const { schemaVersion, overview, source, columns, findings, coverage } = isRecord(report) ? report : ({} as Report);
  if (typeof schemaVersion === "number" && schemaVersion > SCHEMA_VERSION) {
    refuse(`This report has schemaVersion ${schemaVersion}, from a later release. Upgrade tabsight to open it.`);
  }
  const isWhole = [overview, source].every(isRecord) && [columns, findings, coverage].every(Array.isArray);
  if (schemaVersion !== SCHEMA_VERSION || !isWhole) {
    refuse("This is not a tabsight report. Pass what `profile` gave, or its JSON after parsing it.");
  }
}
