import { TabsightError } from "../errors/tabsight-error.js";
import type { ByteSource } from "./byte-source.js";
import { readDelimited } from "./csv/read-delimited.js";
import { detectFormat, type FileFormat } from "./detect-format.js";
import { assertWithin } from "./limits.js";
import type { RawTable, Reader, ReadRequest } from "./raw-table.js";

/** Each is loaded when its first file arrives, but for the commonest, where that would only slow a first call. */
const READERS: Record<Exclude<FileFormat, "gzip">, () => Promise<Reader>> = {
  csv: async () => readDelimited,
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
  const format = await detectFormat(file, request.read);
  if (format === "gzip") return readGzipped(file, request);
  return (await READERS[format]())(file, request);
}

/** Text is parsed while it is unpacked. The other formats start from their end. */
async function readGzipped(file: ByteSource, request: ReadRequest): Promise<RawTable> {
  const content = (await import("./gunzip.js")).gunzip(file, request);
  try {
    const format = await detectFormat(content, request.read);
    if (format === "gzip") throw new TabsightError("UNSUPPORTED", "The file was gzipped twice. Unpack it once first.");
    if (format !== "csv" && format !== "json") await content.reach(Infinity);
    request.runner.expect(content.size);
    // Progress is that of the unpacking.
    return await (await READERS[format]())(content, { ...request, onFraction() {} });
  } catch (error) {
    // Damage may show as nonsense long before the checksum does, and is then the true cause.
    if ((error as TabsightError).code !== "LIMIT_EXCEEDED") await content.reach(Infinity);
    throw error;
  }
}
