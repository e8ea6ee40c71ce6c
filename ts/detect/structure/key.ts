import type { FrameColumn } from "../../frame/frame.js";
import type { Runner } from "../../pool/runner.js";
import { type Draft, defineDetector, notApplicable, type PassContext, type PassResult } from "../detector.js";
import { MOST_EXAMPLE_ROWS } from "../finding.js";
import { countOf, showCount, showList } from "../wording.js";
import { inTableOrder } from "./column-order.js";
import { rawIndexes } from "./indexes.js";
import { type CompositeKey, compositeKeys } from "./keys/composite-keys.js";
import { measuresIn } from "./keys/key-candidates.js";
import { faultsOf, type SingleKey, singleKeys } from "./keys/single-keys.js";
import { beyond, screenedCoverage } from "./pass-coverage.js";
import { laterRows, type Ties, tiedRows, tieExamples } from "./recount/tied-rows.js";
import { unforcedDuplicates } from "./repeats/unforced-duplicates.js";

/** `rows` are those in which the key is present, and `exceptions` are those rows minus the key's distinct values. */
export interface KeyEvidence {
  /** Each column is a key on its own. Otherwise the columns are one key together. */
  each: boolean;
  /** The rows in which the key is missing. */
  missing: number;
}

const SCORES = { period: 72, code: 68, serial: 62, name: 60 };
/** Natural columns say more about a row than any identifier, unless a measure is among them. */
const COMPOSITE_SCORE = 70;
const SCORE_PER_MEASURE = -5;
/** Only one key says what a row is. */
const FURTHER_KEY_SCORE = 22;
const FURTHER_COMPOSITE_SCORE = 44;
/** A further key is worth more where it fails. */
const FAILING_KEY_SCORE = 59;
const MOST_FINDINGS = 5;

const tiesOf = (columns: readonly FrameColumn[], runner: Runner): Promise<Ties> =>
  tiedRows(rawIndexes(columns), runner, { complete: true });

function draft(columns: readonly FrameColumn[], ties: Ties, score: number, excused: number): Draft<KeyEvidence> {
  const { present, missing } = columns[0].raw;
  const exampleRows = tieExamples(ties, MOST_EXAMPLE_ROWS);
  return {
    columns: inTableOrder(columns),
    severity: ties.repeats > excused || missing > 0 ? "warning" : "note",
    score,
    basis: "exact",
    evidence: { rows: present, exceptions: ties.repeats, exampleRows, each: false, missing },
  };
}

/** Flawless single keys beyond the best are one finding. */
async function singleDrafts(keys: SingleKey[], hasBetter: boolean, excused: number, { runner }: PassContext) {
  const further = keys.slice(hasBetter ? 0 : 1).filter((key) => faultsOf(key) === 0);
  const folded = new Set(further.length > 1 ? further : []);
  const alone = keys.filter((key) => !folded.has(key));
  const drafts = await Promise.all(
    alone.map(async ({ column, kind }) => draft([column], await tiesOf([column], runner), SCORES[kind], excused)),
  );
  if (folded.size === 0) return drafts;
  const columns = further.map(({ column }) => column);
  const group = draft(columns, await tiesOf(columns, runner), FURTHER_KEY_SCORE, excused);
  return [...drafts, { ...group, evidence: { ...group.evidence, each: true } }];
}

const compositeDraft = ({ columns, ties }: CompositeKey, excused: number): Draft<KeyEvidence> =>
  draft(columns, ties, COMPOSITE_SCORE + SCORE_PER_MEASURE * measuresIn(columns), excused);

function furtherScore({ columns, severity, evidence }: Draft<KeyEvidence>): number {
  if (severity === "warning" && evidence.exceptions > 0) return FAILING_KEY_SCORE;
  return columns.length > 1 && !evidence.each ? FURTHER_COMPOSITE_SCORE : FURTHER_KEY_SCORE;
}

/** The best key keeps its score; a flawless one beats a failing one of the same kind. */
function ranked(drafts: Draft<KeyEvidence>[]): Draft<KeyEvidence>[] {
  const merit = ({ score, severity }: Draft): number => score - (severity === "warning" ? 1 : 0);
  return drafts
    .sort((a, b) => merit(b) - merit(a))
    .map((key, rank) => (rank === 0 ? key : { ...key, score: furtherScore(key) - rank }));
}

export const key = defineDetector<"key", KeyEvidence>({
  id: "key",
  summary: "These columns identify a row, or would but for a few repeats",
  budget: "quick",

  async run(context): Promise<PassResult<KeyEvidence>> {
    const { frame, budget } = context;
    if (frame.rowCount < 2) return notApplicable("fewer than 2 rows");
    const excused = await unforcedDuplicates(context);
    const search = budget === "quick" ? undefined : await context.once(compositeKeys);
    const composites = (search?.keys ?? []).map((found) => compositeDraft(found, excused));
    const singles = singleKeys(frame, excused);
    const hasBetter = singles.length > 0 && composites.some(({ score }) => score > SCORES[singles[0].kind] + 1);
    const drafts = ranked([...composites, ...(await singleDrafts(singles, hasBetter, excused, context))]);
    const findingsLeftOut = beyond(drafts.length, MOST_FINDINGS);
    return {
      findings: drafts.slice(0, MOST_FINDINGS),
      coverage: search
        ? screenedCoverage(frame, { ...search.counts, findingsLeftOut })
        : { status: "capped", reason: "the quick budget tries single columns only", counts: { mostKeyColumns: 1 } },
    };
  },

  claim({ columns, evidence: { rows, exceptions, each, missing } }) {
    const isOne = columns.length === 1;
    if (each) return `${showList(columns)} each identify a row: none repeats in ${countOf(rows, "row")}.`;
    const subject = isOne ? `${columns[0]} identifies a row` : `${showList(columns)} together identify a row`;
    const noun = isOne ? "value" : "combination";
    const faults = [
      exceptions > 0 &&
        `${showCount(exceptions)} of ${countOf(rows, "row")} ${exceptions === 1 ? "repeats" : "repeat"} an earlier ${noun}`,
      missing > 0 && `it is missing in ${countOf(missing, "row")}`,
    ].filter((fault) => fault !== false);
    if (faults.length > 0) return `${subject}, except that ${faults.join(" and ")}.`;
    return `${subject}: no ${noun} repeats in ${countOf(rows, "row")}.`;
  },

  exceptions: async ({ columns, runner }) => laterRows(await tiesOf(columns, runner)),
});
