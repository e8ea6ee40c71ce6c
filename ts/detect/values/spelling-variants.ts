import { type Cell, cellAt } from "../../column/cell.js";
import { rowsIn } from "../../frame/ends.js";
import type { FrameColumn } from "../../frame/frame.js";
import { type TextEntries, textEntries } from "../../frame/text-entries.js";
import { type Levels, MOST_KEPT_LEVELS } from "../../index/column-index.js";
import { defineKernel } from "../../pool/kernel.js";
import type { Runner } from "../../pool/runner.js";
import type { BarsChart } from "../chart.js";
import { defineDetector, type RowsRequest } from "../detector.js";
import { firstExamples, maskedIn } from "../evidence.js";
import { MOST_EXAMPLE_ROWS } from "../finding.js";
import { groupBy } from "../structure/group-by.js";
import { countOf, showCell, showCount, showList } from "../wording.js";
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

interface Variants {
  variants: Uint32Array;
  usual: Uint32Array;
  typos: number;
}

const findVariants = defineKernel<TextEntries, Variants>("find_variants");

const MOST_GROUPS = 10;
const MOST_SPELLINGS = 8;

interface Spelling {
  entry: number;
  count: number;
}

interface Found extends Candidate, Variants {
  /** The usual spelling first. */
  groups: Spelling[][];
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

async function search(column: FrameColumn, runner: Runner): Promise<Found | undefined> {
  const { usable } = column;
  const variants = await runner.run(findVariants, textEntries(usable));
  if (variants.variants.length === 0) return undefined;
  const spelling = (entry: number): Spelling => ({ entry, count: (usable.levels as Levels).counts[entry] });
  const others = Array.from(variants.variants, (entry, at) => ({ ...spelling(entry), usual: variants.usual[at] }));
  const groups = groupBy(others, ({ usual }) => usual)
    .sort((a, b) => rowsIn(b) - rowsIn(a) || a[0].usual - b[0].usual)
    .map((rest) => [spelling(rest[0].usual), ...rest.sort((a, b) => b.count - a.count)]);
  // A few clashes among thousands of names matter less than one among five categories.
  const score = 30 + 46 * Math.min(1, Math.sqrt((10 * groups.length) / usable.distinct));
  return { column, score, groups, exceptions: rowsIn(others), ...variants };
}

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
    severity: "warning",
    evidence: {
      rows: usable.present,
      exceptions,
      exampleRows: firstExamples(await rowsOfEntries(usable, found.variants, runner, MOST_EXAMPLE_ROWS)),
      ...maskedIn([column]),
      labels: found.groups.length,
      groups,
      hasTypos: found.typos > 0,
    },
    chart: () => spellingsChart(groups),
  };
}

async function variantRows({ columns: [{ usable }], runner }: RowsRequest<object>): Promise<Uint32Array> {
  return rowsOfEntries(usable, (await runner.run(findVariants, textEntries(usable))).variants, runner);
}

export const spellingVariants = defineDetector<"spelling-variants", SpellingVariantsEvidence>({
  id: "spelling-variants",
  summary: "Labels differ only in case, spacing or a typo.",
  budget: "standard",
  cellFields: ["spellings"],
  async run(context) {
    const { frame, runner } = context;
    const labelled = frame.columns.filter(holdsLabels);
    const found = await Promise.all(labelled.map((column) => column.usable.levels && search(column, runner)));
    const result = await strongest(found, context, (candidate) => draft(candidate, runner));
    const columns = labelled.filter(({ usable }) => !usable.levels).map(({ name }) => name);
    if (columns.length === 0) return result;
    const reason = `columns of more than ${showCount(MOST_KEPT_LEVELS)} labels are not compared`;
    const counts = { ...result.coverage?.counts, columnsLeftOut: columns.length };
    return { ...result, coverage: { status: "capped", reason, columns, counts } };
  },
  claim({ columns, evidence: { labels, groups, exceptions } }) {
    const [{ spellings, counts }] = groups;
    const ways = showList(
      spellings.map((cell, at) => `${showCell(cell)} (${showCount(counts[at])})`),
      4,
    );
    if (labels === 1) return `${columns[0]} spells one label in several ways: ${ways}.`;
    const rarer = `${countOf(exceptions, "row")} have a rarer spelling`;
    return `${columns[0]} spells ${showCount(labels)} labels in several ways, such as ${ways}; ${rarer}.`;
  },
  rows: variantRows,
  exceptions: variantRows,
});
