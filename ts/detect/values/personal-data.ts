import { type NumberColumn, numberColumn } from "../../column/kernel-column.js";
import { rowsIn } from "../../frame/ends.js";
import type { FrameColumn } from "../../frame/frame.js";
import { classifyText, entriesAt, type TextClass, textEntries } from "../../frame/text-entries.js";
import type { ColumnIndex } from "../../index/column-index.js";
import { sampleRows } from "../../index/sample-rows.js";
import { defineKernel } from "../../pool/kernel.js";
import type { Runner } from "../../pool/runner.js";
import { defineDetector, type PassContext } from "../detector.js";
import { firstExamples } from "../evidence.js";
import { MOST_EXAMPLE_ROWS } from "../finding.js";
import { sumOf } from "../stats/sum-of.js";
import { countOf, rowsOutOf, showList } from "../wording.js";
import { rowsOfEntries, unionOf } from "./rows-where.js";
import { type Candidate, type Described, foldBy, strongest } from "./strongest.js";

/** `rows` counts the present cells of all the columns, and there are no `exceptions`. The examples are from the first. */
export interface PersonalDataEvidence {
  type: "email" | "phone" | "card" | "iban" | "social-security" | "ip-address";
  /** Cells that are one or contain one. A cell with several types counts for the first. */
  count: number;
  /** Where there are several columns: such cells in each. */
  counts?: number[];
}

type PersonalType = PersonalDataEvidence["type"];

/** `leastShare` guards the types that have no checksum and no unmistakable form against codes that resemble them. */
const TYPES: Record<PersonalType, { plural: string; score: number; leastShare: number }> = {
  card: { plural: "payment card numbers (their checksums hold)", score: 80, leastShare: 0 },
  iban: { plural: "bank account numbers (IBANs whose checksums hold)", score: 76, leastShare: 0 },
  "social-security": { plural: "numbers written like US social security numbers", score: 76, leastShare: 0.3 },
  email: { plural: "email addresses", score: 60, leastShare: 0 },
  phone: { plural: "phone numbers", score: 56, leastShare: 0.3 },
  "ip-address": { plural: "IP addresses", score: 52, leastShare: 0.3 },
};

const findCardNumbers = defineKernel<{ column: NumberColumn; limit: number }, TextClass[]>("find_card_numbers");

/** One type in more columns than this is one finding, so that it crowds out no other type. */
const MOST_APART = 3;
/** As in a@b.co. */
const SHORTEST = 6;
const SCREENED_ROWS = 1024;
/** Card numbers have 14 to 16 digits. */
const CARD_RANGE = [1e13, 1e16];
/** One in ten other numbers passes a card's checksum, and one in 97 other codes an IBAN's. */
const VALID_PER_FAILED_CARD = 4;

interface Found extends Candidate {
  type: PersonalType;
  found: TextClass;
}

/** Card numbers without spaces are read as integers. */
const mayBeCards = ({ column, numbers }: ColumnIndex): boolean =>
  column.kind === "I64" &&
  !column.scale &&
  !!numbers &&
  numbers.percentiles[50] >= CARD_RANGE[0] &&
  numbers.percentiles[50] < CARD_RANGE[1];

/** Whether the index's shapes show that no cell has a digit or an at sign, as every type does. */
const isAllWords = ({ text, present }: ColumnIndex): boolean =>
  rowsIn(text?.patterns.filter(({ pattern }) => !/[9@]/.test(pattern)) ?? []) === present;

/** A signed amount with its unit has the form of an international phone number. */
const mayBePersonal = ({ raw, strays }: FrameColumn): boolean =>
  raw.text ? raw.text.maxLength >= SHORTEST && !strays?.unit && !isAllWords(raw) : mayBeCards(raw);

function classify(index: ColumnIndex, runner: Runner, limit: number): Promise<TextClass[]> {
  if (index.column.kind !== "I64") return classifyText(textEntries(index), "personal", runner, limit);
  return runner.run(findCardNumbers, { column: numberColumn(index.column), limit });
}

const rowsOf = (index: ColumnIndex, { entries }: TextClass, runner: Runner, limit?: number): Promise<Uint32Array> =>
  index.text ? rowsOfEntries(index, entries, runner, limit) : Promise.resolve(entries);

function believable(classes: TextClass[], rows: number, isProse: boolean): TextClass[] {
  const failedCards = classes.find(({ label }) => label === "failed-card")?.count ?? 0;
  return classes.filter(({ label, count }) => {
    if (label === "failed-card" || count === 0) return false;
    if (label === "card")
      return count >= VALID_PER_FAILED_CARD * failedCards && (isProse || count >= Math.min(3, rows));
    if (label === "iban") return isProse || count >= rows / 10;
    return isProse || count >= rows * TYPES[label as PersonalType].leastShare;
  });
}

async function search(column: FrameColumn, { frame, runner }: PassContext): Promise<Found[]> {
  const { raw, role } = column;
  const isProse = role === "text";
  if (raw.text && !raw.levels) {
    const rows = sampleRows(frame.rowCount, SCREENED_ROWS);
    const sampled = await classifyText(entriesAt(raw, rows), "personal", runner);
    if (believable(sampled, (rows.length * raw.present) / frame.rowCount, isProse).length === 0) return [];
  }
  return believable(await classify(raw, runner, MOST_EXAMPLE_ROWS), raw.present, isProse).map((found) => {
    const type = found.label as PersonalType;
    return { column, type, found, score: TYPES[type].score };
  });
}

async function draft(holders: Found[], runner: Runner): Promise<Described<PersonalDataEvidence>> {
  const [{ column, type, found }] = holders;
  const counts = holders.map((holder) => holder.found.count);
  return {
    columns: holders.map((holder) => holder.column),
    subject: type,
    severity: "warning",
    evidence: {
      rows: sumOf(holders.map((holder) => holder.column.raw.present)),
      exceptions: 0,
      exampleRows: firstExamples(await rowsOf(column.raw, found, runner, MOST_EXAMPLE_ROWS)),
      type,
      count: sumOf(counts),
      ...(holders.length > 1 && { counts }),
    },
  };
}

export const personalData = defineDetector<"personal-data", PersonalDataEvidence>({
  id: "personal-data",
  summary: "A column holds email addresses, phone, card or bank numbers, or IP addresses.",
  budget: "standard",
  async run(context) {
    const { frame, runner } = context;
    const found = await Promise.all(frame.columns.filter(mayBePersonal).map((column) => search(column, context)));
    const groups = foldBy(
      found.flat(),
      ({ type }) => type,
      ({ length }) => length > MOST_APART,
    );
    const result = await strongest(groups, context, ({ holders }) => draft(holders, runner));
    const columnsScreened = frame.columns.filter(({ raw }) => raw.text && !raw.levels).length;
    if (result.coverage || columnsScreened === 0) return result;
    const reason = "text with many distinct values is screened on a sample, and counted in full if it shows any";
    return {
      ...result,
      coverage: { status: "sampled", reason, counts: { columnsScreened, rowsScreened: SCREENED_ROWS } },
    };
  },
  claim({ columns, evidence: { type, count, rows } }) {
    const { plural } = TYPES[type];
    if (columns.length === 1) return `${columns[0]} holds ${plural} in ${rowsOutOf(count, rows)}.`;
    return `${countOf(columns.length, "column")} hold ${plural}, in ${countOf(count, "cell")}: ${showList(columns)}.`;
  },
  async rows({ columns, evidence: { type }, runner }) {
    const lists = columns.map(async ({ raw }) => {
      const found = (await classify(raw, runner, Infinity)).find(({ label }) => label === type);
      return found ? rowsOf(raw, found, runner) : new Uint32Array(0);
    });
    return unionOf(await Promise.all(lists));
  },
});
