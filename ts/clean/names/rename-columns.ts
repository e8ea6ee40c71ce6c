import { uniqueNames } from "../../read/unique-names.js";
import type { RenameAction } from "../audit/audit.js";
import type { Work } from "../work.js";
import { columnSettings } from "./column-settings.js";
import { snakeCase } from "./snake-case.js";

function newNames(names: readonly string[]): string[] {
  const wanted = names.map((name, position) => snakeCase(name) || `column_${position + 1}`);
  // The first to ask for a name gets it, so those that already have theirs ask first.
  const isRenamed = (position: number): number => Number(wanted[position] !== names[position]);
  const order = [...names.keys()].sort((a, b) => isRenamed(a) - isRenamed(b) || a - b);
  for (const [place, name] of uniqueNames(order.map((position) => wanted[position])).entries()) {
    wanted[order[place]] = name;
  }
  return wanted;
}

/** Also gives each column its settings, since options may use either of its names. */
export function renameColumns(work: Work): Work {
  const { options, source } = work;
  const oldNames = work.columns.map(({ name }) => name);
  const names = options.renameColumns === false ? oldNames : newNames(oldNames);
  const settings = columnSettings(work, names);
  // The reader has already replaced names that were empty or repeated.
  const written = new Map(source.renamedColumns?.map(({ position, from }) => [position, from]));
  const renames = names.flatMap((to, position): RenameAction[] => {
    const from = written.get(position) ?? oldNames[position];
    return from === to ? [] : [{ step: "renameColumns", column: to, count: 1, from, to }];
  });
  return {
    ...work,
    columns: work.columns.map((column, position) => ({ ...column, ...settings[position], name: names[position] })),
    actions: [...work.actions, ...renames],
  };
}
