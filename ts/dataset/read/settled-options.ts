// One text file may be too small to show how it is meant. The dataset's other files then decide.
import { isStrCol, type StrCol } from "../../column/typed-col.js";
import { sumOf } from "../../detect/stats/sum-of.js";
import type { ExtractedColumn } from "../../extract/extract-columns.js";
import type { Runner } from "../../pool/runner.js";
import type { ReadRequest } from "../../read/raw-table.js";
import type { ReadOptions } from "../../read/read-options.js";
import { declaredMissing } from "../../read/text/column-plan.js";
import { whereNaIsCode } from "../../read/text/missing-text.js";
import { settlingOptions } from "../settling-options.js";
import type { FileReader } from "./file-reader.js";
import type { FileTable } from "./read-file.js";
import { uniteAsText } from "./unite-column.js";

/** As in one file: where commas also separate fields, a few values like "2,4" do not make the comma the mark. */
const LEAST_COMMA_SHARE = 1 / 3;

/** For each file, the options with which to read it again. They are empty where it was read rightly. */
export async function settledOptions(
  tables: FileTable[],
  reader: FileReader,
  { read, runner }: ReadRequest,
): Promise<ReadOptions[]> {
  const agreed = (option: "dayFirst" | "yearFirst" | "decimal"): ReadOptions => {
    const choices = [...new Set(tables.flatMap(({ source }) => source.read[option] ?? []))];
    return choices.length === 1 ? { [option]: choices[0] } : {};
  };
  const shown = { ...agreed("dayFirst"), ...agreed("yearFirst"), ...agreed("decimal") };
  const withWrongYear = assumingYearLast(tables);
  const withWrongMark = await assumingPoint(tables, reader);
  const verdicts = new Map<string, Promise<boolean>>();

  async function naAsCode(table: FileTable): Promise<ReadOptions> {
    const name = onlyColumnOfNa(table);
    if (name === undefined || declaredMissing(read, name)) return {};
    if (!verdicts.has(name)) verdicts.set(name, holdsCodes(tables, name, runner));
    const others = declaredMissing(table.source.read, name)?.filter((spelling) => spelling !== "NA") ?? [];
    return (await verdicts.get(name)) ? { missing: { ...read.missing, [name]: others } as ReadOptions["missing"] } : {};
  }

  return Promise.all(
    tables.map(async (table) => ({
      ...settlingOptions(table.notes, shown),
      ...(withWrongYear.has(table) && { yearFirst: true }),
      ...(withWrongMark.has(table) && { decimal: "," as const }),
      ...(await naAsCode(table)),
    })),
  );
}

const rowsIn = (some: FileTable[]): number => sumOf(some.map(({ rowCount }) => rowCount));

/** A few dates such as 24-01-31 are taken to end in their year. That was wrong where most rows show it first. */
function assumingYearLast(tables: FileTable[]): Set<FileTable> {
  const first = tables.filter(({ source: { read } }) => read.yearFirst);
  const last = tables.filter(({ source: { read } }) => read.yearFirst === undefined && read.dayFirst !== undefined);
  return new Set(rowsIn(first) > rowsIn(last) ? last : []);
}

/**
 * A comma-separated file is given the point unless it shows otherwise, which makes "1,234" a thousand. These are the
 * files where that was wrong: others show the comma, and none of these has a number that needs the point.
 */
async function assumingPoint(tables: FileTable[], reader: FileReader): Promise<Set<FileTable>> {
  const having = (mark: string): FileTable[] =>
    tables.filter(({ source: { read } }) => read.delimiter === "," && read.decimal === mark);
  const [withPoint, withComma] = [having("."), having(",")];
  if (rowsIn(withComma) <= LEAST_COMMA_SHARE * rowsIn([...withPoint, ...withComma])) return new Set();
  for (const table of withPoint) {
    const { columns } = await reader.readAgain(table, { decimal: "," });
    const isLost = ({ name, typed }: ExtractedColumn): boolean =>
      isStrCol(typed) && table.columns.get(name)?.typed.kind !== typed.kind;
    if ([...columns.values()].some(isLost)) return new Set();
  }
  return new Set(withPoint);
}

/** A column with no value but `NA`, as in Namibia's own file. A file that has `NA` elsewhere too means "missing" by it. */
function onlyColumnOfNa({ columns, source }: FileTable): string | undefined {
  const withNa = [...columns.values()].filter(({ name }) => declaredMissing(source.read, name)?.includes("NA"));
  return withNa.length === 1 && withNa[0].typed.kind === "Null" ? withNa[0].name : undefined;
}

async function holdsCodes(tables: FileTable[], name: string, runner: Runner): Promise<boolean> {
  const parts = tables.flatMap(({ columns }) => columns.get(name)?.typed ?? []).filter(isStrCol);
  if (parts.length === 0) return false;
  const [isCode] = await whereNaIsCode([(await uniteAsText(parts, runner)) as StrCol], runner);
  return isCode;
}
