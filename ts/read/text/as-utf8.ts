import { TabsightError } from "../../errors/tabsight-error.js";
import type { ByteSource } from "../byte-source.js";
import type { ReadRequest } from "../raw-table.js";

export interface Utf8Text {
  /** Not yet checked, if the file was UTF-8 already: each reader checks the blocks that it reads. */
  bytes: ByteSource;
  /** Where the text starts, after any byte-order mark. */
  start: number;
  encoding: string;
}

export function invalidText(line: number, encoding: string): TabsightError {
  const advice = encoding.startsWith("utf-16")
    ? "The file may be cut off or damaged. Copy or export it again."
    : 'Name the file\'s encoding with `read.encoding` (--encoding), such as "windows-1252" for a file from Excel in western Europe or America.';
  const message = `Line ${line} is not valid ${encoding.toUpperCase()}. ${advice}`;
  return new TabsightError("INVALID_ENCODING", message, { option: "read.encoding" });
}

/** A file's text as UTF-8. A byte-order mark says what it is in, or else `read.encoding` does. */
export async function asUtf8(bytes: ByteSource, request: ReadRequest): Promise<Utf8Text> {
  const [first, second, third] = await bytes.read(0, 3);
  if (first === 0xef && second === 0xbb && third === 0xbf) return { bytes, start: 3, encoding: "utf-8" };
  const hasUtf16Mark = first + second === 0xff + 0xfe;
  const markedLabel = first === 0xff ? "utf-16le" : "utf-16be";
  const label = hasUtf16Mark ? markedLabel : (request.read.encoding ?? "utf-8");
  if (/^utf-?8$/i.test(label)) return { bytes, start: 0, encoding: "utf-8" };
  const { decodeFile } = await import("./decode-file.js");
  return decodeFile(bytes, hasUtf16Mark ? 2 : 0, label, request);
}
