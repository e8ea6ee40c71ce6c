import { invalidOption } from "../../errors/option-rules.js";
import { TabsightError } from "../../errors/tabsight-error.js";
import { defineKernel, type KernelBytes } from "../../pool/kernel.js";
import { type ByteSource, memorySource } from "../byte-source.js";
import { assertWithin } from "../limits.js";
import type { ReadRequest } from "../raw-table.js";

const decodeText = defineKernel<
  { label: string; bytes: KernelBytes },
  { encoding: string; text: Uint8Array; invalidLine?: number } | undefined
>("decode_text", "encoding");

/** The file and its decoded copy must both fit in wasm's memory. */
const MOST_DECODED_BYTES = 2 ** 30;

export interface Utf8Text {
  /** Not yet checked, if the file was UTF-8 already: each reader checks the blocks that it reads. */
  bytes: ByteSource;
  /** Where the text starts, after any byte-order mark. */
  start: number;
  encoding: string;
}

export function invalidText(line: number, encoding: string): TabsightError {
  const message =
    `Line ${line} is not valid ${encoding.toUpperCase()}. Name the file's encoding with \`read.encoding\` ` +
    `(--encoding), such as "windows-1252" for a file from Excel in western Europe or America.`;
  return new TabsightError("INVALID_ENCODING", message, { option: "read.encoding" });
}

/** A file's text as UTF-8. A byte-order mark says what it is in, or else `read.encoding` does. */
export async function asUtf8(bytes: ByteSource, { read, runner, limits }: ReadRequest): Promise<Utf8Text> {
  const label = read.encoding ?? "utf-8";
  const [first, second, third] = await bytes.read(0, 3);
  if (first === 0xef && second === 0xbb && third === 0xbf) return { bytes, start: 3, encoding: "utf-8" };
  const hasUtf16Mark = first + second === 0xff + 0xfe;
  if (/^utf-?8$/i.test(label) && !hasUtf16Mark) return { bytes, start: 0, encoding: "utf-8" };

  if (bytes.size > MOST_DECODED_BYTES) {
    throw new TabsightError("LIMIT_EXCEEDED", "A file of more than 1 GiB must be UTF-8. Convert it first.");
  }
  const decoded = await runner.run(decodeText, {
    label: label.replace(/^latin-1$/i, "latin1"),
    bytes: bytes.lazy(0, bytes.size),
  });
  if (!decoded) throw invalidOption("read.encoding", 'an encoding, such as "windows-1252" or "shift_jis"', label);
  if (decoded.invalidLine) throw invalidText(decoded.invalidLine, decoded.encoding);
  assertWithin(limits, "maxBytes", decoded.text.length);
  return { bytes: memorySource(decoded.text), start: 0, encoding: decoded.encoding.toLowerCase() };
}
