import { TabsightError } from "../../errors/tabsight-error.js";
import { invalidText } from "../text/as-utf8.js";
import type { Block } from "./kernels.js";

export function faultAt(fault: NonNullable<Block["fault"]>, line: number): TabsightError {
  if (fault === "invalid-text") return invalidText(line, "utf-8");
  if (fault === "open-quote") {
    const message =
      `A quote opens in the row at line ${line} and is never closed, so the file may be cut off. ` +
      'If quotes are ordinary characters in it, set `read.quote` to "".';
    return new TabsightError("MALFORMED_FILE", message, { option: "read.quote" });
  }
  const message =
    `Up to line ${line}, the rows have far fewer fields than the table has columns. ` +
    "Check `read.delimiter` and `read.skipRows`.";
  return new TabsightError("LIMIT_EXCEEDED", message, { option: "read.delimiter" });
}
