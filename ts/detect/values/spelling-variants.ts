import { type Cell, cellAt } from "../../column/cell.js";
import { rowsIn } from "../../frame/ends.js";
import type { FrameColumn } from "../../frame/frame.js";
import { type ColumnIndex, type Levels, MOST_KEPT_LEVELS } from "../../index/column-index.js";
import type { Runner } from "../../pool/runner.js";
import type { BarsChart } from "../chart.js";
import { defineDetector, type RowsRequest } from "../detector.js";
import { firstExamples, maskedIn } from "../evidence.js";
import { MOST_EXAMPLE_ROWS } from "../finding.js";
import { countOf, showCell, showCount, showList } from "../wording.js";
import { findSpellings, type Spelling, type Spellings } from "./find-spellings.js";
import { rowsOfEntries } from "./rows-where.js";
import { type Candidate, type Described, strongest } from "./strongest.js";

/** `rows` counts the rows where the column is present, and `exceptions` those with a label's less common spelling. */
export interface SpellingVariantsEvidence {
  /** How many labels have several spellings. */
  labels: number;
  /** Up to ten of them, those with the most rows in other spellings first. Each lists its usual spelling first. */
  groups: { spellings: Cell[]; counts: number[] }[];
  /** Whether any differs by more than case, spacing and punctuation. */
  hasTypos: boolean;
}

const MOST_GROUPS = 10;
const MOST_SPELLINGS = 8;

interface Found extends Candidate, Spellings {
  exceptions: number;
}

/** Random codes in both cases, such as short links, collide in all but case by chance. */
function isCaseSensitiveCode({ usable: { text, present, distinct } }: FrameColumn): boolean {
  const patterns = text?.patterns ?? [];
  const isDiffuse = patterns.length === 0 || patterns[0].count < present / 3;
  return isDiffuse && distinct > 100 && text?.minLength === text?.maxLength;
}

const holdsLabels = (column: FrameColumn): boolean =>
  column.usable.text !== undefined &&
  column.usable.distinct > 1 &&
  column.role !== "text" &&
  !isCaseSensitiveCode(column);

function candidate(column: FrameColumn, spellings: Spellings | undefined): Found | undefined {
  if (!spellings?.groups.length) return undefined;
  const { groups } = spellings;
  // A few clashes among thousands of names matter less than one among five categories.
  const score = 30 + 46 * Math.min(1, Math.sqrt((10 * groups.length) / column.usable.distinct));
  return { column, score, exceptions: rowsIn(rarerIn(spellings)), ...spellings };
}

const rarerIn = ({ groups }: Spellings): Spelling[] => groups.flatMap((group) => group.slice(1));

function rarerRows(index: ColumnIndex, spellings: Spellings, runner: Runner, limit?: number): Promise<Uint32Array> {
  const entries = Uint32Array.from(rarerIn(spellings), ({ entry }) => entry);
  return rowsOfEntries(index, entries, runner, limit);
}

/** Two spellings that differ only in how an accent is encoded look the same in print. */
const looksAlike = (spellings: readonly Cell[]): boolean =>
  new Set(spellings).size > new Set(spellings.map((cell) => String(cell).normalize())).size;

function spellingsChart(groups: SpellingVariantsEvidence["groups"]): BarsChart {
  const bars = groups
    .slice(0, 3)
    .flatMap(({ spellings, counts }) => spellings.map((cell, at) => ({ cell, at, counts })));
  return {
    type: "bars",
    y: { label: "rows", scale: "number" },
    labels: bars.map(({ cell }) => showCell(cell)),
    values: bars.map(({ counts, at }) => counts[at]),
    highlighted: bars.flatMap(({ at }, position) => (at > 0 ? [position] : [])),
  };
}

async function draft(found: Found, runner: Runner): Promise<Described<SpellingVariantsEvidence>> {
  const { column, exceptions } = found;
  const { usable } = column;
  const groups = found.groups.slice(0, MOST_GROUPS).map((group) => ({
    spellings: group
      .slice(0, MOST_SPELLINGS)
      .map(({ entry }) => cellAt(usable.column, (usable.levels as Levels).firstRows[entry])),
    counts: group.slice(0, MOST_SPELLINGS).map(({ count }) => count),
  }));
  return {
    // Where no spelling repeats, they may well name different things.
    severity: found.groups.some(([usual]) => usual.count > 1) ? "warning" : "note",
    evidence: {
      rows: usable.present,
      exceptions,
      exampleRows: firstExamples(await rarerRows(usable, found, runner, MOST_EXAMPLE_ROWS)),
      ...maskedIn([column]),
      labels: found.groups.length,
      groups,
      hasTypos: found.hasTypos,
    },
    chart: () => spellingsChart(groups),
  };
}

async function variantRows({ columns: [{ usable }], runner }: RowsRequest<object>): Promise<Uint32Array> {
  return rarerRows(usable, await findSpellings(usable, runner), runner);
}

export const spellingVariants = defineDetector<"spelling-variants", SpellingVariantsEvidence>({
  id: "spelling-variants",
  summary: "Labels differ only in case, spacing, the encoding of an accent or a typo.",
  budget: "standard",
  cellFields: ["spellings"],
  async run(context) {
    const { frame, runner } = context;
    const labelled = frame.columns.filter(holdsLabels);
    const searched = await Promise.all(labelled.map(({ usable }) => usable.levels && findSpellings(usable, runner)));
    const found = labelled.map((column, at) => candidate(column, searched[at]));
    const result = await strongest(found, context, (strong) => draft(strong, runner));
    const columns = labelled.filter((_, at) => !searched[at]).map(({ name }) => name);
    const columnsWithoutTypoSearch = searched.filter((spellings) => spellings && !spellings.soughtTypos).length;
    if (columns.length + columnsWithoutTypoSearch === 0) return result;
    const reasons = [
      columnsWithoutTypoSearch > 0 && "typos are sought only in columns of up to 300 labels",
      columns.length > 0 && `columns of more than ${showCount(MOST_KEPT_LEVELS)} labels are not compared`,
    ];
    const reason = reasons.filter(Boolean).join(", and ");
    const counts = { ...result.coverage?.counts, columnsLeftOut: columns.length, columnsWithoutTypoSearch };
    return { ...result, coverage: { status: "capped", reason, counts, ...(columns.length > 0 && { columns }) } };
  },
  claim({ columns, evidence: { labels, groups, exceptions } }) {
    const [{ spellings, counts }] = groups;
    const each = spellings.map((cell, at) => `${showCell(cell)} (${showCount(counts[at])})`);
    const ways = `${showList(each, 4)}${looksAlike(spellings) ? ", whose accents are encoded differently" : ""}`;
    if (labels === 1) return `${columns[0]} spells one label in several ways: ${ways}.`;
    const rarer = `${countOf(exceptions, "row")} have a rarer spelling`;
    return `${columns[0]} spells ${showCount(labels)} labels in several ways, such as ${ways}; ${rarer}.`;
  },
  rows: variantRows,
  exceptions: variantRows,
});
