import { join } from "node:path";
import { generateSchema, programFromConfig } from "typescript-json-schema";
import { root } from "../build/root.js";

/** The JSON Schema of a type, as the text of its published file. */
export function schemaOf(type: string, sourceFile: string): string {
  const program = programFromConfig(join(root, "tsconfig.json"), [join(root, sourceFile)]);
  const schema = generateSchema(program, type, { required: true, ignoreErrors: true, strictNullChecks: true });
  return `${JSON.stringify({ title: `tabsight ${type}`, ...schema }, null, 1)}\n`;
}
