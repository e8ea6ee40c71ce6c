// Turns ranked drafts into findings: the one place where evidence is redacted and sentences are made from it.
import type { Cell } from "../column/cell.js";
import type { Draft } from "../detect/detector.js";
import { REDACTED } from "../detect/wording.js";
import { clippedCell } from "./column-card.js";
import { findingId } from "./finding-id.js";
import { plainJson } from "./plain-json.js";
import type { Candidate } from "./rank-findings.js";
import type { AnyFinding } from "./report.js";

const MOST_EXAMPLE_COLUMNS = 12;
export const MOST_EXAMPLE_LETTERS = 200;

const hide = (value: unknown): unknown => (Array.isArray(value) ? value.map(hide) : REDACTED);

/** Overwrites whatever stands under one of `cellFields`, at any depth. */
export function redactEvidence<Evidence>(evidence: Evidence, cellFields: readonly string[] = []): Evidence {
  return plainJson(evidence, (key, value) => (value !== undefined && cellFields.includes(key) ? hide(value) : value));
}

export function wordFindings(ranked: readonly Candidate[], redact: boolean): Promise<AnyFinding[]> {
  const timesSeen = new Map<string, number>();
  const word = async ({ detector, draft }: Candidate): Promise<AnyFinding> => {
    const { severity, basis } = draft;
    const columns = draft.columns.map(({ name }) => name);
    // A hash of a cell can be reversed by guessing, so a redacted id counts findings instead.
    const stem = findingId(detector.id, columns, redact ? "" : draft.subject);
    const times = (timesSeen.get(stem) ?? 0) + 1;
    timesSeen.set(stem, times);
    const id = times === 1 ? stem : `${stem}-${times}`;

    const evidence = redact ? redactEvidence(draft.evidence, detector.cellFields) : plainJson(draft.evidence);
    const finding = {
      id,
      kind: detector.id,
      severity,
      columns,
      claim: detector.claim({ columns, evidence }),
      basis,
      evidence,
    };
    if (!redact)
      return { ...finding, ...plainJson({ exampleCells: exampleCells(draft), chart: await draft.chart?.() }) };
    return JSON.stringify(evidence).includes(REDACTED) ? { ...finding, redacted: true } : finding;
  };
  return Promise.all(ranked.map(word));
}

function exampleCells({ columns, evidence: { exampleRows } }: Draft): Cell[][] | undefined {
  if (exampleRows.length === 0 || columns.length === 0 || columns.length > MOST_EXAMPLE_COLUMNS) return undefined;
  return exampleRows.map((row) => columns.map(({ raw }) => clippedCell(raw.column, row, MOST_EXAMPLE_LETTERS)));
}
