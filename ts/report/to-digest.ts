import { clip, countOf, showCount } from "../detect/wording.js";
import { wholeNumberIn } from "../errors/option-rules.js";
import { assertReport } from "./assert-report.js";
import { cardText, missingText } from "./card-text.js";
import { coverageSummary } from "./coverage-text.js";
import type { ColumnCard, Report } from "./report.js";
import { visibleText } from "./visible-text.js";

/** Findings take at most this share of the room, until the columns have had theirs. */
const FINDINGS_SHARE = 0.5;

/** The report as plain text of at most `maxCharacters`, for a prompt or a message. It says what it left out. */
export function toDigest(report: Report, maxCharacters = 4000): string {
  assertReport(report);
  wholeNumberIn(0)(maxCharacters, "maxCharacters");
  const { overview, columns, findings, coverage } = report;
  const headline = visibleText(overview.headline);
  const claims = findings.map(
    ({ claim, basis }) => `- ${visibleText(claim)}${basis === "sampled" ? " (sampled)" : ""}`,
  );
  const cards = columns.map((card) => `- ${visibleText(cardLine(card, overview.rowCount))}`);
  const examined = `Coverage of ${coverageSummary(coverage)[0]}`;

  const findingRoom = maxCharacters - headline.length - examined.length - 1;
  const firstFindings = section("Findings", "finding", claims, findingRoom * FINDINGS_SHARE);
  const columnText = section("Columns", "column", cards, findingRoom - firstFindings.length);
  const findingText = section("Findings", "finding", claims, findingRoom - columnText.length);
  const digest = findingRoom < 0 ? headline : `${headline}${findingText}${columnText}\n${examined}`;
  if (digest.length <= maxCharacters) return digest;
  return maxCharacters === 0 ? "" : `${digest.slice(0, maxCharacters - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

function cardLine(card: ColumnCard, rowCount: number): string {
  const missing = card.missing > 0 && card.missing < rowCount && `${missingText(card, rowCount)} missing`;
  const facts = [card.type, card.role, `${showCount(card.distinct)} distinct`, missing].filter(Boolean).join(", ");
  return [`${clip(card.name, 80)} (${facts})`, cardText(card, rowCount)].filter(Boolean).join(": ");
}

/** As many whole lines as fit, each after a line break, then a count of the rest. */
function section(title: string, noun: string, lines: readonly string[], room: number): string {
  const rest = (shown: number): string =>
    shown < lines.length ? `\n(${countOf(lines.length - shown, noun)} left out)` : "";
  let [text, best] = [`\n${title}:`, rest(0).length <= room ? rest(0) : ""];
  for (const [place, line] of lines.entries()) {
    text += `\n${line}`;
    if (text.length > room) break;
    if (text.length + rest(place + 1).length <= room) best = text + rest(place + 1);
  }
  return best;
}
