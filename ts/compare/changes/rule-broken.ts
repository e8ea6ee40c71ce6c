import type { CheckRule, RuleResult } from "../../checks/checks.js";
import { columnsOfRule, describeRule } from "../../checks/rules/kinds.js";
import { firstExamples } from "../../detect/evidence.js";
import { countOf, showCount, showShare } from "../../detect/wording.js";
import type { FrameColumn } from "../../frame/frame.js";
import type { Candidate } from "../../report/rank-findings.js";
import { type Both, mapBoth } from "../both.js";
import { defineChange, type ShareEvidence, shareEvidence } from "../change.js";
import { heldRules } from "../held-rules.js";
import type { PassFindings, Setting } from "../passes.js";
import {
  effectOf,
  hasRisen,
  isUnlikely,
  logChanceOf,
  logChanceOfRepeats,
  type Share,
  scoreOf,
  shareOf,
} from "../shares.js";

/** The shares are of the rows that fail, or for a cadence of the periods. `exceptions` is the second table's count. */
export interface RuleBrokenEvidence extends ShareEvidence {
  /** As a checks document holds it, with the second table's names. */
  rule: CheckRule;
}

/** A key, dependency, identity, ordering or cadence held, and no longer does. */
export const ruleBroken = defineChange<"rule-broken", RuleBrokenEvidence>({
  id: "rule-broken",
  claim({ evidence: { rule, before, after } }) {
    const noun = rule.kind === "cadence" ? "period" : "row";
    const held = before.count === 0 ? "all" : `all but ${showCount(before.count)} of`;
    return (
      `A rule no longer holds: ${describeRule(rule)}. It fails in ${showCount(after.count)} of ` +
      `${countOf(after.of, noun)} (${showShare(shareOf(after))}), and held in ${held} ${showCount(before.of)} before.`
    );
  },
});

const failuresOf = (result: Both<RuleResult>): Both<Share> =>
  mapBoth(result, ({ failures, tested }) => ({ count: failures, of: tested }));

function logChanceOfFailures(result: Both<RuleResult>): number {
  const { kind } = result.after.rule;
  const shares = failuresOf(result);
  // One-sided, since only more failures are of interest.
  const logChance = logChanceOf(shares) - Math.LN2;
  return kind === "key" || kind === "dependency" ? Math.max(logChance, logChanceOfRepeats(shares)) : logChance;
}

function findingOf(result: Both<RuleResult>, named: ReadonlyMap<string, FrameColumn>): Candidate {
  const { tolerance: _, ...rule } = result.after.rule;
  const shares = failuresOf(result);
  const examples = firstExamples(result.after.examples.flatMap(({ row }) => row ?? []));
  const isFirm = rule.kind === "key" || rule.kind === "identity" || rule.kind === "ordering";
  return ruleBroken.found({
    columns: columnsOfRule(rule).map((name) => named.get(name) as FrameColumn),
    subject: rule.kind,
    severity: isFirm ? "problem" : "warning",
    score: scoreOf(effectOf(shares), isFirm ? 72 : 58, isFirm ? 86 : 72),
    basis: "exact",
    evidence: { ...shareEvidence(shares, examples), exceptions: shares.after.count, rule },
  });
}

export async function brokenRules(setting: Setting): Promise<PassFindings> {
  const { results, orphaned, passes } = await heldRules(setting);
  const counted = results.filter(({ before, after }) => before.passed && after.reason === undefined);
  const failing = counted.filter((result) => !result.after.passed && hasRisen(failuresOf(result)));
  const broken = failing.filter((result) => isUnlikely(logChanceOfFailures(result), failing.length));
  const doubtful = failing.filter((result) => !broken.includes(result));
  const named = new Map(setting.pairs.map(({ after }) => [after.name, after]));

  const passesThat = (status: string): string[] =>
    passes.filter(({ coverage }) => coverage?.status === status).map(({ detector }) => detector.id);
  const short = [...passesThat("capped"), ...passesThat("skipped")];
  const remarks = [
    short.length > 0 && `the search for ${short.join(", ")} was cut short or not run`,
    ...doubtful.map(
      ({ after }) => `"${after.description}" has ${countOf(after.failures, "failure")}, which may be chance`,
    ),
  ];
  return {
    found: broken.map((result) => findingOf(result, named)),
    status: short.length > 0 ? "capped" : "exact",
    reason: remarks.filter(Boolean).join("; ") || undefined,
    counts: {
      rulesCounted: counted.length,
      rulesThatCouldNotRun: orphaned + results.length - counted.length,
      failingWithinChance: doubtful.length,
    },
  };
}
