import type { AnyFinding, Report } from "../../../ts/index.js";
import type { Fact } from "../known/fact.js";
import { findingThatStates, kindsOf, nearestTo } from "../matching.js";
import type { LineName, Tally } from "../tally.js";

export const describe = ({ kind, columns, claim }: AnyFinding): string => `${kind} [${columns.join(", ")}] ${claim}`;

/** Checks that the report states each fact. */
export function checkStated(tally: Tally, line: LineName, table: string, facts: Fact[], report: Report): void {
  for (const fact of facts) {
    const kinds = kindsOf(fact);
    const nearest = nearestTo(fact, report);
    const miss = `(${kinds[0]}) ${fact.says}${nearest ? `\n      nearest: ${describe(nearest)}` : ""}`;
    tally.check(line, table, kinds, findingThatStates(fact, report) ? undefined : miss);
  }
}

/** Checks that the report states none of the controls. */
export function checkSilent(tally: Tally, table: string, controls: Fact[], report: Report): void {
  for (const control of controls) {
    const finding = findingThatStates(control, report);
    const kinds = finding ? [finding.kind] : kindsOf(control);
    tally.check("controls", table, kinds, finding && `must not say that ${control.says}: ${describe(finding)}`);
  }
}
