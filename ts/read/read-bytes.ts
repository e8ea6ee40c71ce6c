import { TabsightError } from "../errors/tabsight-error.js";
import type { ByteSource } from "./byte-source.js";
import { detectFormat, type FileFormat } from "./detect-format.js";
import { gunzip } from "./gunzip.js";
import { assertWithin } from "./limits.js";
import type { RawTable, Reader, ReadRequest } from "./raw-table.js";

/** Each reader is loaded when its first file arrives. */
const READERS: Record<Exclude<FileFormat, "gzip">, () => Promise<Reader>> = {
  csv: async () => (await import("./csv/read-delimited.js")).readDelimited,
  json: async () => (await import("./json/read-json.js")).readJson,
  xlsx: async () => (await import("./xlsx/read-xlsx.js")).readXlsx,
  arrow: async () => (await import("./arrow/read-ipc.js")).readIpc,
  parquet: async () => (await import("./parquet/read-parquet.js")).readParquet,
};

/** Reads one file of any format, which is told from its content. */
export async function readBytes(bytes: ByteSource, request: ReadRequest): Promise<RawTable> {
  await bytes.assertUnchanged();
  assertWithin(request.limits, "maxBytes", bytes.size);
  try {
    return await readContent(bytes, request);
  } finally {
    // A change is also the true cause of any error that it led to.
    await bytes.assertUnchanged();
  }
}

async function readContent(file: ByteSource, request: ReadRequest): Promise<RawTable> {
  request.runner.expect(file.size);
  const outerFormat = await detectFormat(file, request.read);
  const content = outerFormat === "gzip" ? await gunzip(file, request) : file;
  const format = content === file ? outerFormat : await detectFormat(content, request.read);
  if (format === "gzip") throw new TabsightError("UNSUPPORTED", "The file was gzipped twice. Unpack it once first.");
  request.runner.expect(content.size);
  const read = await READERS[format]();
  return read(content, request);
}
