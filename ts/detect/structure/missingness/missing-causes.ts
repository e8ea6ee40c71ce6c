// For each column with missing rows, the test of another column that best picks them out, counted on all rows.
import { cellAt } from "../../../column/cell.js";
import type { Frame, FrameColumn, Role } from "../../../frame/frame.js";
import { selectRows, whereMissing } from "../../../index/select-rows.js";
import { defineKernel } from "../../../pool/kernel.js";
import type { PassContext } from "../../detector.js";
import { sampleBasis } from "../../evidence.js";
import { MOST_EXAMPLE_ROWS } from "../../finding.js";
import { logChoose } from "../../stats/gamma.js";
import { beatsChance, logOverlapTail } from "../../stats/tails.js";
import { finestFirst } from "../column-order.js";
import { searchRecodings } from "../dependencies/search-recodings.js";
import { beyond } from "../pass-coverage.js";
import { type Condition, rowCondition } from "./condition.js";
import { isPartlyMissing, missingGroups } from "./missing-groups.js";
import { widenBound } from "./widen-bound.js";

export interface MissingCause {
  cause: FrameColumn;
  column: FrameColumn;
  condition: Condition;
  /** The rows that meet the condition, and those of them in which the column is missing. */
  matching: number;
  missingInMatching: number;
  exampleRows: Uint32Array;
}

interface Split {
  target: number;
  predictor: number;
  codes: Uint16Array;
  isRange: boolean;
  /** In the sample: the share of missing rows among those that meet the test, and among the others. */
  inside: number;
  outside: number;
}

const screenMissing = defineKernel<
  { predictors: { codes: Uint16Array; ordered: boolean }[]; targets: Uint16Array; families: Uint16Array },
  Split[]
>("screen_missing");

const MOST_TARGETS = 64;
const MOST_CAUSES = 200;
/** The shares of missing rows inside and outside the condition must differ by this much… */
const LEAST_DIFFERENCE = 0.5;
/** …or else by this factor, where that takes in nearly all of them. */
const LEAST_FACTOR = 20;
const NEARLY_ALL = 0.9;
/** A list of labels, or a range of codes, can be fitted to any clustered column, and so must do much better. */
const LEAST_CONTRIVED_DIFFERENCE = 0.85;
/** A longer list of labels is only worth reading if it is the whole story. */
const LONG_LIST = 6;
/** A condition that takes in fewer of the missing rows explains little. */
const LEAST_EXPLAINED_SHARE = 0.1;
/** The sample's shares are estimates, so it gets this much of the bar. */
const SAMPLE_LENIENCE = 0.7;

/** `inside` and `outside` are shares of whichever of missing and present the condition is rich in. */
function isStrong(inside: number, outside: number, overall: number, lenience = 1): boolean {
  const explained = (inside * (overall - outside)) / (inside - outside) / overall;
  const isExclusive =
    inside >= lenience * LEAST_FACTOR * outside &&
    explained >= lenience * NEARLY_ALL &&
    inside >= LEAST_EXPLAINED_SHARE;
  return (
    isExclusive || (inside - outside >= lenience * LEAST_DIFFERENCE && explained >= lenience * LEAST_EXPLAINED_SHARE)
  );
}

const isTelling = (inside: number, outside: number, overall: number, lenience?: number): boolean =>
  inside > outside
    ? isStrong(inside, outside, overall, lenience)
    : isStrong(1 - inside, 1 - outside, 1 - overall, lenience);

function conditionOf({ codes, isRange }: Split, { usable }: FrameColumn, { sampleRows }: Frame): Condition | undefined {
  const cellOf = (code: number) =>
    code === 0 ? null : cellAt(usable.column, sampleRows[usable.sample.codes.indexOf(code)]);
  if (isRange) return codes[0] === 1 ? { atMost: cellOf(codes[1]) } : { atLeast: cellOf(codes[0]) };
  const values = Array.from(codes.slice().sort(), cellOf);
  return usable.levels || values.every((value) => value === null) ? { values } : undefined;
}

const isContrived = ({ values }: Condition, { role }: FrameColumn): boolean =>
  values ? values.length > 2 : role !== "measure" && role !== "time" && role !== "calendar-part";

async function recount(split: Split, columns: FrameColumn[], tried: number, { frame, runner }: PassContext) {
  const [cause, column] = [columns[split.predictor], columns[split.target]];
  const { missing } = column.usable;
  const { rowCount } = frame;
  const sampled =
    isTelling(split.inside, split.outside, missing / rowCount, SAMPLE_LENIENCE) && conditionOf(split, cause, frame);
  if (!sampled) return [];
  const target = { index: column.usable, missing: split.inside > split.outside };
  const isEstimate = split.isRange && sampleBasis(frame) === "sampled";
  const condition = isEstimate ? await widenBound(sampled, cause.usable, target, runner) : sampled;
  const test = rowCondition(condition, cause.usable);
  const [{ count: matching }, { count, rows }] = await Promise.all([
    selectRows([test], runner, 0),
    selectRows([test, whereMissing(column.usable)], runner, MOST_EXAMPLE_ROWS),
  ]);
  const logTail = Math.min(
    logOverlapTail(count, matching, missing, rowCount),
    logOverlapTail(matching - count, matching, rowCount - missing, rowCount),
  );
  const logChoices = logChoose(2 * cause.usable.distinct + 1, condition.values?.length ?? 1);
  const isReal = beatsChance(logTail + logChoices, tried);
  if (!isReal || !isTelling(count / matching, (missing - count) / (rowCount - matching), missing / rowCount)) return [];
  const difference = Math.abs(count / matching - (missing - count) / (rowCount - matching));
  if (isContrived(condition, cause) && difference < LEAST_CONTRIVED_DIFFERENCE) return [];
  if ((condition.values?.length ?? 0) > LONG_LIST && difference < 1) return [];
  return [{ cause, column, condition, matching, missingInMatching: count, exampleRows: rows }];
}

/** Of causes that fit equally, labels say more than a time, a time more than a number, and few values more than many. */
const CAUSE_ROLES: readonly Role[] = [
  "flag",
  "dimension",
  "time",
  "calendar-part",
  "measure",
  "text",
  "row-number",
  "identifier",
];

const simplestFirst = (a: FrameColumn, b: FrameColumn): number =>
  CAUSE_ROLES.indexOf(a.role) - CAUSE_ROLES.indexOf(b.role) || finestFirst(b, a);

export async function missingCauses(context: PassContext) {
  const { frame, runner } = context;
  const [{ groups }, { isCopy }] = await Promise.all([context.once(missingGroups), context.once(searchRecodings)]);
  const leaderOf = new Map(groups.flatMap((group) => group.map((member) => [member, group[0]])));
  const rarer = ({ usable }: FrameColumn): number => Math.min(usable.missing, usable.present);
  const incomplete = frame.columns
    .filter((column) => isPartlyMissing(column) && (leaderOf.get(column) ?? column) === column)
    .sort((a, b) => rarer(b) - rarer(a) || finestFirst(a, b));
  const canExplain = (column: FrameColumn): boolean =>
    column.type !== "other" && !isCopy(column) && (column.usable.distinct > 1 || isPartlyMissing(column));
  const causes = incomplete.length > 0 ? frame.columns.filter(canExplain).sort(simplestFirst) : [];
  const targets = incomplete.slice(0, MOST_TARGETS);
  const columns = [...new Set([...causes.slice(0, MOST_CAUSES), ...targets])];
  const pairsTried = targets.length * (columns.length - 1);
  const counts = {
    pairsTried,
    targetsLeftOut: beyond(incomplete.length, MOST_TARGETS),
    causesLeftOut: beyond(causes.length, MOST_CAUSES),
  };
  if (pairsTried <= 0) return { found: [], counts };
  const splits = await runner.run(screenMissing, {
    predictors: columns.map(({ usable }) => ({ codes: usable.sample.codes, ordered: usable.numbers !== undefined })),
    targets: Uint16Array.from(targets, (target) => columns.indexOf(target)),
    families: Uint16Array.from(columns, (column) => columns.indexOf(leaderOf.get(column) ?? column)),
  });
  const found: MissingCause[] = (
    await Promise.all(splits.map((split) => recount(split, columns, pairsTried, context)))
  ).flat();
  return { found, counts };
}
