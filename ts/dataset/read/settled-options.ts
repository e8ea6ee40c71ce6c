// One text file may be too small to show how it is meant. The dataset's other files then decide.
import { isStrCol, type StrCol } from "../../column/typed-col.js";
import type { Runner } from "../../pool/runner.js";
import type { ReadOptions } from "../../read/read-options.js";
import { declaredMissing } from "../../read/text/column-plan.js";
import { whereNaIsCode } from "../../read/text/missing-text.js";
import type { FileTable } from "./read-file.js";
import { uniteAsText } from "./unite-column.js";

/** For each file, the options with which to read it again. They are empty where it was read rightly. */
export function settledOptions(tables: FileTable[], read: ReadOptions, runner: Runner): Promise<ReadOptions[]> {
  const agreed = (option: "dayFirst" | "decimal"): ReadOptions => {
    const choices = [...new Set(tables.flatMap(({ source }) => source.read[option] ?? []))];
    return choices.length === 1 ? { [option]: choices[0] } : {};
  };
  const [dayOrder, decimalMark] = [agreed("dayFirst"), agreed("decimal")];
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
      ...(table.notes.ambiguousDates?.length && dayOrder),
      ...(table.notes.ambiguousNumbers?.length && decimalMark),
      ...(await naAsCode(table)),
    })),
  );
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
