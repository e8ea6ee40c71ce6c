import { TabsightError } from "../../errors/tabsight-error.js";
import { invalidText } from "../text/as-utf8.js";
import type { Block } from "./kernels.js";

export const SHAPE_ADVICE = "A JSON table is a list of objects, or one object on each line.";

export const notJson = (line: number, detail: string): TabsightError =>
  new TabsightError("MALFORMED_FILE", `Line ${line} is not valid JSON: ${detail}. Mend it, or export the file again.`);

export function faultAt({ fault, detail }: Block, line: number): TabsightError {
  switch (fault) {
    case "invalid-text":
      return invalidText(line, "utf-8");
    case "syntax":
      return notJson(line, detail.replace(/^EOF/, "the file ends"));
    case "not-an-object":
      return new TabsightError("NOT_A_TABLE", `Line ${line} has something other than a JSON object. ${SHAPE_ADVICE}`);
    case "too-deep":
      return new TabsightError("LIMIT_EXCEEDED", `A value at line ${line} is nested more than 128 deep. Flatten it.`);
    default:
      return new TabsightError(
        "LIMIT_EXCEEDED",
        `Up to line ${line}, the records have thousands of keys and share few. Move what varies from keys to values.`,
      );
  }
}
