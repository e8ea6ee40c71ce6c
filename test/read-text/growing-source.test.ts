import { gzipSync } from "node:zlib";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { platform } from "#platform";
import { gunzip as gunzipInPage } from "../../ts/platform/browser-gunzip.js";
import { Runner } from "../../ts/pool/runner.js";
import { memorySource } from "../../ts/read/byte-source.js";
import { readDelimited } from "../../ts/read/csv/read-delimited.js";
import { GrowingSource } from "../../ts/read/growing-source.js";
import { readJson } from "../../ts/read/json/read-json.js";
import { DEFAULT_LIMITS } from "../../ts/read/limits.js";
import { decodeFile } from "../../ts/read/text/decode-file.js";
import { readTable, requestOf } from "../formats/read-table.js";
import { csv, json, plainly, refusal } from "./read-text.js";

const ROWS = Array.from({ length: 4000 }, (_, id) => ({
  id,
  note: `line\n${"é".repeat(id === 3000 ? 9000 : id % 9)}`,
}));
const CSV = `id,note\r\n${ROWS.map(({ id, note }) => `${id},"${note}"\r\n`).join("")}late,x\x1a`;

async function* trickle(bytes) {
  for (let start = 0; start < bytes.length; start += 97) yield bytes.subarray(start, start + 97);
}

const whileGrowing = (reader) =>
  plainly(async (file, ...rest) => {
    const source = new GrowingSource(trickle(await file.read(0, file.size)), DEFAULT_LIMITS);
    return reader(source, ...rest);
  });

test.each([500, 970, undefined])("text that is still arriving reads the same in blocks of %s", async (blockBytes) => {
  expect(await whileGrowing(readDelimited)(CSV, {}, { blockBytes })).toEqual(await csv(CSV));
  const records = JSON.stringify(ROWS, null, 1);
  expect(await whileGrowing(readJson)(records, {}, { blockBytes })).toEqual(await json(records));
});

describe("a file that is decoded in pieces", () => {
  async function decoded(bytes, label) {
    const text = await decodeFile(memorySource(bytes), 0, label, requestOf(new Runner(0)), 6);
    return Buffer.from(await text.bytes.read(0, Infinity)).toString();
  }
  // In UTF-16, these letters hold the bytes of a line feed, in a unit and across two.
  const text = "a😀\n\u0a05\u0100\u0a05😀\r\n\u010a\n".repeat(20);

  test("is never cut inside a character", async () => {
    expect(await decoded(Buffer.from(text, "utf16le"), "utf-16")).toBe(text);
    expect(await decoded(Buffer.from(text, "utf16le").swap16(), "utf-16be")).toBe(text);
    expect(await decoded(Buffer.from("93fa967b0a".repeat(20), "hex"), "sjis")).toBe("日本\n".repeat(20));
  });

  test("names the line of invalid bytes in a late piece", async () => {
    const reading = decoded(Buffer.from(`${text}\ud83d,`, "utf16le"), "utf-16");
    await expect(reading).rejects.toMatchObject(refusal("INVALID_ENCODING", /Line 61 .*damaged/));
  });
});

describe.each([
  ["Node", platform.gunzip],
  ["a page", gunzipInPage],
])("gzip in %s", (_, gunzip) => {
  function read(bytes, options) {
    const spy = vi.spyOn(platform, "gunzip").mockImplementation(gunzip);
    onTestFinished(() => spy.mockRestore());
    return readTable(bytes, options);
  }
  const long = `n,word\n${"1,one\n".repeat(900_000)}`;

  test("gives the table of its content, UTF-16 too", async () => {
    const { values } = await csv(CSV);
    expect((await read(gzipSync(Buffer.from(`\ufeff${CSV}`, "utf16le")))).cells()).toEqual(values);
  });

  test("gives every row of several blocks", async () => {
    expect((await read(gzipSync(long, { level: 0 }))).raw.rowCount).toBe(900_000);
  });

  test("blames damage that first shows as invalid text", async () => {
    const bytes = gzipSync(long, { level: 0 });
    bytes[bytes.indexOf("word")] = 0xff;
    await expect(read(bytes)).rejects.toMatchObject(refusal("MALFORMED_FILE", /gzip file is cut off or damaged/));
  });

  test("stops at the limit on bytes", async () => {
    const reading = read(gzipSync(long), { limits: { maxBytes: 100_000 } });
    await expect(reading).rejects.toMatchObject(refusal("LIMIT_EXCEEDED", /maxBytes/));
  });
});
