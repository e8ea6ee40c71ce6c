import { hex } from "../column/cell.js";
import { TabsightError } from "../errors/tabsight-error.js";
import { unshared } from "../pool/blocks.js";
import type { ByteSource } from "./byte-source.js";
import type { ReadOptions } from "./read-options.js";

export type FileFormat = "csv" | "json" | "xlsx" | "parquet" | "arrow" | "gzip";

const HEAD_BYTES = 4096;

/** Less those that do occur in text: tabs, line ends, DOS's end-of-file mark and terminal escapes. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is looked for.
const CONTROL_CODES = /[\0-\x08\x0e-\x19\x1c-\x1f]/g;
/** A tenth of random bytes are control codes, and text has next to none. */
const MOST_CONTROL_SHARE = 0.04;

// Signatures are matched against the head in hex. Those that spell a word, which could also be a column's name, go on
// to a byte that text does not have.
const SIGNATURES: [RegExp, FileFormat][] = [
  [/^1f8b/, "gzip"],
  [/^504152(31|45)(..){0,64}(0[0-8]|15)/, "parquet"],
  [/^(4152524f57310000|ffffffff)/, "arrow"],
  // Before version 0.15 an Arrow stream began with its first message's length, then a flatbuffer's root offset.
  [/^......00(0c|10|14)0000000000/, "arrow"],
  [/^504b(0304|0506)/, "xlsx"],
];

const SAVE_AS = "Save the table as CSV, xlsx or Parquet.";
const UNPACK = "Unpack it first: only gzip is unpacked for you.";

const OTHER_FILES: [RegExp, string][] = [
  [/^255044462d/, `a PDF. ${SAVE_AS}`],
  [/^(89504e47|ffd8ff|474946383[79]61|49492a00|4d4d002a|52494646.{8}57454250)/, `an image. ${SAVE_AS}`],
  [/^d0cf11e0/, "an old Excel workbook (.xls) or one with a password. Save it as xlsx or CSV, with no password."],
  [/^53514c69746520666f726d6174203300/, `a SQLite database. ${SAVE_AS}`],
  [/^.{16}4455434b.{2}00/, `a DuckDB database. ${SAVE_AS}`],
  [/^(4f626a01|89484446)/, `an Avro or HDF5 file. ${SAVE_AS}`],
  [/^4645413100/, "a Feather version 1 file. Save it as Feather version 2, which is Arrow IPC."],
  [/^(28b52ffd|fd377a585a00|425a683.314159|04224d18)/, `compressed with zstd, xz, bzip2 or LZ4. ${UNPACK}`],
  [/^(377abcaf|526172211a07|.{514}7573746172(00|202000))/, `a 7z, RAR or tar archive. ${UNPACK}`],
];

const MARKUP = /^\s*<(!doctype\s|\?xml\s|!--|(html|head|body|table|meta|svg)(\s[^>]*)?>\s*<)/i;
// A bracket alone is not enough: `[id],[name]` is a header.
const JSON_ARRAY = /^\s*\[\s*([{[]|]\s*$|$|("[^"]*"|[-+.\de]+|true|false|null)\s*(,|]\s*$))/;
/** JSON records under a comment or a title. As delimited text they would read as nonsense. */
const JSON_BELOW_TEXT = /^([^\n"]*\n){1,20}[ \t]*(\[\s*)?\{\s*"[^"\n]*"\s*:/;
const JSON_OBJECT = /^\s*\{\s*("|}|$)/;

/** Tells a file's format from its first bytes, or says what it is instead of a table. */
export async function detectFormat(bytes: ByteSource, read: ReadOptions): Promise<FileFormat> {
  const head = unshared(await bytes.read(0, HEAD_BYTES));
  if (head.length === 0) {
    throw new TabsightError("EMPTY_INPUT", "The file is empty: it has 0 bytes. Check that it was written in full.");
  }
  const headHex = hex(head.subarray(0, 272));
  const signed = SIGNATURES.find(([signature]) => signature.test(headHex));
  if (signed) return signed[1];
  const other = OTHER_FILES.find(([signature]) => signature.test(headHex));
  if (other) throw notATable(other[1]);

  const text = new TextDecoder(encodingOfHead(headHex, read)).decode(head);
  if (isBinary(text, read)) {
    const advice = 'If it is UTF-16 text with no byte order mark, set `read.encoding` to "utf-16le" or "utf-16be".';
    throw notATable(`binary data in no format that tabsight reads. ${SAVE_AS} ${advice}`);
  }
  if (MARKUP.test(text)) throw notATable(`HTML or XML, such as a page that links to the data. ${SAVE_AS}`);
  if (/^\s*```/.test(text)) throw notATable("text inside a Markdown code fence. Remove the fence's two lines.");
  if (JSON_ARRAY.test(text) || JSON_OBJECT.test(text)) return "json";
  if (read.delimiter !== undefined || !JSON_BELOW_TEXT.test(text)) return "csv";
  const advice = "Remove what lies above it or, if the file is delimited text, set `read.delimiter`.";
  throw new TabsightError("MALFORMED_FILE", `The file holds JSON, but its first line is not JSON. ${advice}`);
}

const notATable = (what: string): TabsightError =>
  new TabsightError("NOT_A_TABLE", `The file is not a table: it is ${what}`);

/** Only ASCII matters here, and every encoding but UTF-16 writes that as UTF-8 does. */
function encodingOfHead(hex: string, { encoding = "" }: ReadOptions): string {
  if (hex.startsWith("fffe")) return "utf-16le";
  if (hex.startsWith("feff") || /^utf-?16be$/i.test(encoding)) return "utf-16be";
  return /^(utf-?16|ucs-2|unicode$)/i.test(encoding) ? "utf-16le" : "utf-8";
}

function isBinary(text: string, { delimiter }: ReadOptions): boolean {
  const controls = text.match(CONTROL_CODES)?.filter((code) => code !== delimiter) ?? [];
  return controls.length > Math.max(1, text.length * MOST_CONTROL_SHARE);
}
