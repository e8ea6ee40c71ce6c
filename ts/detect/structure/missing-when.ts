import { selectRows, whereMissing, wherePresent } from "../../index/select-rows.js";
import { type Draft, defineDetector, type PassResult, type RowsRequest } from "../detector.js";
import { firstExamples, maskedIn } from "../evidence.js";
import { countOf, rowsOutOf, showCount, showShare } from "../wording.js";
import { type Condition, conditionText, rowCondition } from "./missingness/condition.js";
import { type MissingCause, missingCauses } from "./missingness/missing-causes.js";
import { beyond, screenedCoverage } from "./pass-coverage.js";

/**
 * The condition tests the first column, and the second is the missing one. `rows` is all of them. `exceptions` are the
 * rows that meet the condition and are not in the `state`, and those that are in it and do not meet the condition.
 */
export interface MissingWhenEvidence {
  condition: Condition;
  /** What the second column tends to be where the condition is met. */
  state: "missing" | "present";
  /** The rows that meet the condition. */
  matching: number;
  /** The rows in which the second column is missing: among those, and among the others. */
  missingInMatching: number;
  missingElsewhere: number;
}

const MOST_FINDINGS = 5;

function draft(found: MissingCause, rows: number): Draft<MissingWhenEvidence> {
  const { cause, column, condition, matching, missingInMatching } = found;
  const missingElsewhere = column.usable.missing - missingInMatching;
  const shares = [missingInMatching / matching, missingElsewhere / (rows - matching)];
  const state = shares[0] > shares[1] ? "missing" : "present";
  const unexplained = matching - missingInMatching + missingElsewhere;
  const exceptions = state === "missing" ? unexplained : rows - unexplained;
  const columns = [cause, column];
  const counts = { matching, missingInMatching, missingElsewhere };
  return {
    columns,
    severity: "note",
    score: 40 + Math.round(16 * Math.abs(shares[0] - shares[1])) - (condition.values?.includes(null) ? 8 : 0),
    basis: "exact",
    evidence: {
      rows,
      exceptions,
      exampleRows: firstExamples(found.exampleRows),
      ...maskedIn(columns),
      condition,
      state,
      ...counts,
    },
    chart: () => ({
      type: "bars",
      y: { label: `${column.name} missing`, scale: "share" },
      labels: [conditionText(cause.name, condition), "other rows"],
      values: shares,
      highlighted: [0],
    }),
  };
}

/** Two columns that each explain the other by being missing are one fact. */
function withoutMirrors(drafts: Draft<MissingWhenEvidence>[]): Draft<MissingWhenEvidence>[] {
  return drafts.filter(
    ({ columns: [cause, column] }, at) =>
      !drafts.slice(0, at).some(({ columns }) => columns[0] === column && columns[1] === cause),
  );
}

async function select(
  { columns, evidence, runner }: RowsRequest<MissingWhenEvidence>,
  meets: boolean,
  inState: boolean,
) {
  const condition = { ...rowCondition(evidence.condition, columns[0].usable), not: !meets };
  const where = inState === (evidence.state === "missing") ? whereMissing : wherePresent;
  return (await selectRows([condition, where(columns[1].usable)], runner)).rows;
}

export const missingWhen = defineDetector<"missing-when", MissingWhenEvidence>({
  id: "missing-when",
  summary: "Whether a column is missing follows another column",
  budget: "standard",
  cellFields: ["values", "atLeast", "atMost"],

  async run(context): Promise<PassResult<MissingWhenEvidence>> {
    const { found, counts } = await missingCauses(context);
    const drafts = withoutMirrors(
      found.map((one) => draft(one, context.frame.rowCount)).sort((a, b) => b.score - a.score),
    );
    return {
      findings: drafts.slice(0, MOST_FINDINGS),
      coverage: screenedCoverage(context.frame, { ...counts, findingsLeftOut: beyond(drafts.length, MOST_FINDINGS) }),
    };
  },

  claim({ columns: [cause, column], evidence }) {
    const { condition, state, rows, matching, missingInMatching, missingElsewhere, exceptions } = evidence;
    const where = conditionText(cause, condition);
    const subject = `${column} is ${state === "missing" && evidence.masked?.includes(column) ? "missing or a placeholder" : state}`;
    if (exceptions === 0) return `${subject} exactly where ${where} (${countOf(matching, "row")}).`;
    const others = rows - matching;
    const [inside, outside] =
      state === "missing"
        ? [missingInMatching, missingElsewhere]
        : [matching - missingInMatching, others - missingElsewhere];
    const share = inside === matching ? "" : ` (${showShare(inside / matching)})`;
    const elsewhere =
      outside === 0 ? "and in no other" : `against ${showShare(outside / others)} of the other ${showCount(others)}`;
    return `${subject} in ${rowsOutOf(inside, matching)}${share} where ${where}, ${elsewhere}.`;
  },

  rows: (request) => select(request, true, true),

  async exceptions(request) {
    const [lacking, surplus] = await Promise.all([select(request, true, false), select(request, false, true)]);
    return Uint32Array.from([...lacking, ...surplus]).sort();
  },
});
