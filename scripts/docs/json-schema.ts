import { join } from "node:path";
import { generateSchema, programFromConfig } from "typescript-json-schema";
import { root } from "../build/root.js";

const REFERENCE = "#/definitions/";

/** The generator names a type by its file's full path and all its arguments. A reader needs neither. */
function shortNames(names: string[]): Map<string, string> {
  const timesUsed = new Map<string, number>();
  const shorten = (name: string): string => {
    const bare = name.replace(/import\(.*?\)\./g, "");
    const stem = bare.replace(/^FindingOf<"([\w-]+)".*/, "$1-finding").match(/^[\w-]+/)?.[0] ?? "Type";
    const times = (timesUsed.get(stem) ?? 0) + 1;
    timesUsed.set(stem, times);
    return times === 1 ? stem : `${stem}${times}`;
  };
  return new Map(names.map((name) => [name, shorten(name)]));
}

/** The JSON Schema of a type, as the text of its published file: one definition a line. */
export function schemaOf(type: string, sourceFile: string): string {
  const program = programFromConfig(join(root, "tsconfig.json"), [join(root, sourceFile)]);
  const { definitions = {}, ...schema } = generateSchema(program, type, { required: true, ignoreErrors: true }) ?? {};
  const names = shortNames(Object.keys(definitions));
  const json = (value: unknown): string =>
    JSON.stringify(value, (key, item) =>
      key === "$ref" ? REFERENCE + names.get(decodeURIComponent(item.slice(REFERENCE.length))) : item,
    );
  const lines = Object.entries(definitions).map(([name, definition]) => `"${names.get(name)}":${json(definition)}`);
  return `${json({ title: `tabsight ${type}`, ...schema }).slice(0, -1)},\n"definitions":{\n${lines.join(",\n")}\n}}\n`;
}
