import { isBoolean, type Rules, wholeNumberIn } from "../errors/option-rules.js";
import { datasetProblemsOf } from "../read/dataset-problem.js";
import { plainJson } from "../report/plain-json.js";
import { partOf, runCall } from "../table/call.js";
import type { Source } from "../table/load-table.js";
import { SOURCE_RULES } from "../table/source-options.js";
import { assertChecks } from "./assert-checks.js";
import type { CheckOptions } from "./check.js";
import { checkTable } from "./check-table.js";
import { CHECKS_VERSION, type CheckReport } from "./checks.js";
import { readForChecks } from "./read-for-checks.js";
import { redactResult } from "./redact-result.js";
import { verdictOf } from "./result-text.js";

/** As many as the parsers keep. */
const MOST_EXAMPLES = 500;
const READ_UNTIL = 0.6;

const RULES: Rules<CheckOptions> = { ...SOURCE_RULES, examples: wholeNumberIn(0, MOST_EXAMPLES), redact: isBoolean };

export const runChecks = (source: Source, document: unknown, options: CheckOptions): Promise<CheckReport> =>
  runCall(options, RULES, async (call) => {
    assertChecks(document);
    const checks = plainJson(document);
    const data = await readForChecks(source, checks, partOf(call, 0, READ_UNTIL));
    const results = await checkTable(data, checks, partOf(call, READ_UNTIL, 1), { examples: options.examples });
    const problems = datasetProblemsOf(data.notes);
    const report: CheckReport = {
      schemaVersion: CHECKS_VERSION,
      passed: results.every((result) => verdictOf(result) !== "problem"),
      rowCount: data.rowCount,
      results,
      ...(problems.length > 0 && { problems }),
    };
    return options.redact ? redactResult(report) : report;
  });
