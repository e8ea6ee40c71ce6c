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
  const firstFindings = fittingLines("\nFindings:", "finding", claims, findingRoom * FINDINGS_SHARE);
  const columnText = fittingLines("\nColumns:", "column", cards, findingRoom - firstFindings.length);
  const findingText = fittingLines("\nFindings:", "finding", claims, findingRoom - columnText.length);
  return cutTo(findingRoom < 0 ? headline : `${headline}${findingText}${columnText}\n${examined}`, maxCharacters);
}

/** Never ends in half of a surrogate pair. */
export function cutTo(text: string, maxCharacters: number): string {
  if (text.length <= maxCharacters) return text;
  return maxCharacters === 0 ? "" : `${text.slice(0, maxCharacters - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

function cardLine(card: ColumnCard, rowCount: number): string {
  const missing = card.missing > 0 && card.missing < rowCount && `${missingText(card, rowCount)} missing`;
  const facts = [card.type, card.role, `${showCount(card.distinct)} distinct`, missing].filter(Boolean).join(", ");
  return [`${clip(card.name, 80)} (${facts})`, cardText(card, rowCount)].filter(Boolean).join(": ");
}

/** The title and as many whole lines as fit, each after a line break, then a count of the rest. */
export function fittingLines(title: string, noun: string, lines: readonly string[], room: number): string {
  const rest = (shown: number): string =>
    shown < lines.length ? `\n(${countOf(lines.length - shown, noun)} left out)` : "";
  let [text, best] = [title, rest(0).length <= room ? rest(0) : ""];
  for (const [place, line] of lines.entries()) {
    text += `\n${line}`;
    if (text.length > room) break;
    if (text.length + rest(place + 1).length <= room) best = text + rest(place + 1);
  }
  return best;
}
