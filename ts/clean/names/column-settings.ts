import { isRecord } from "../../errors/option-rules.js";
import { columnPosition } from "../../errors/unknown-name.js";
import type { ColumnSettings, Work } from "../work.js";

/** What the options say of each column, under its old name or its new one. An unknown name is an error. */
export function columnSettings({ options, columns }: Work, newNames: readonly string[]): ColumnSettings[] {
  const { preserve = [], duplicateSubset, missingValues, impute } = options;
  const names = [...columns.map(({ name }) => name), ...newNames];
  const settings = columns.map(
    ({ spellings }): ColumnSettings => ({
      spellings,
      isCompared: !duplicateSubset,
      impute: typeof impute === "string" ? impute : undefined,
    }),
  );
  const named = (name: string, option: string): ColumnSettings =>
    settings[columnPosition(name, names, option) % columns.length];
  function addSpellings(column: ColumnSettings, spellings: readonly (string | number)[]): void {
    column.spellings = [...(column.spellings ?? []), ...spellings.map(String)];
  }

  for (const name of preserve) named(name, "preserve").isPreserved = true;
  for (const name of duplicateSubset ?? []) named(name, "duplicateSubset").isCompared = true;
  if (isRecord(impute)) for (const [name, method] of Object.entries(impute)) named(name, "impute").impute = method;
  if (Array.isArray(missingValues)) for (const column of settings) addSpellings(column, missingValues);
  else if (isRecord(missingValues)) {
    for (const [name, own] of Object.entries(missingValues)) addSpellings(named(name, "missingValues"), own);
  }
  return settings;
}
