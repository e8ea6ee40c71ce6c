import { checkHeadline, resultText } from "../../checks/result-text.js";
import { manyHeadline } from "../../many/many-text.js";
import { isReport, type Result } from "./result.js";

/** A result as plain sentences, for where the view cannot run. */
export function outlineOf(result: Result): { headline: string; statements: string[] } {
  if ("results" in result) return { headline: checkHeadline(result), statements: result.results.map(resultText) };
  const statements = result.findings.map(({ claim }) => claim);
  if (isReport(result)) return { headline: result.overview.headline, statements };
  return { headline: "tables" in result ? manyHeadline(result) : result.headline, statements };
}
