import { openAsBlob, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { Readable } from "node:stream";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { describe, expect, onTestFinished, test } from "vitest";
import { OPENED_SOURCE, openSource } from "../../ts/read/open-source.js";
import { scratchFolder } from "../support/scratch.js";
import { readTable, refusal, requestOf, withRunner } from "./read-table.js";

const CSV = "id,name\n1,Zoë\n2,Ann\n";
const CELLS = [
  [1, 2],
  ["Zoë", "Ann"],
];
const bytes = new TextEncoder().encode(CSV);

function fileWith(content) {
  const path = join(scratchFolder(), "table");
  writeFileSync(path, content);
  return path;
}

async function served(respond) {
  const server = createServer(respond);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  return new URL(`http://127.0.0.1:${server.address().port}/table.csv?token=secret`);
}

describe("the same bytes give the same table", () => {
  test.each([
    ["a path", () => fileWith(CSV)],
    ["a file URL", () => pathToFileURL(fileWith(CSV))],
    ["an http URL", () => served((_, response) => response.end(CSV))],
    ["a Buffer", () => Buffer.from(CSV)],
    ["an ArrayBuffer", () => bytes.slice().buffer],
    ["a DataView with an offset", () => new DataView(Uint8Array.of(0, ...bytes).buffer, 1)],
    ["a File", () => new File([CSV], "table.parquet")],
    ["a Response", () => new Response(CSV)],
    ["a web stream", () => new Blob([CSV]).stream()],
    ["a Node stream of single bytes", () => Readable.from([...bytes].map((byte) => Uint8Array.of(byte)))],
    ["a stream of text", () => Readable.from(CSV.split(/(?<=\n)/))],
    ["gzip", () => gzipSync(CSV)],
    ["gzip in two members", () => Buffer.concat([gzipSync(CSV.slice(0, 9)), gzipSync(CSV.slice(9))])],
  ])("as %s", async (_, source) => {
    const table = await readTable(await source());
    expect([table.raw.source, table.cells()]).toEqual([(await readTable(bytes)).raw.source, CELLS]);
  });

  test("as a stream that spans many blocks, read by workers", async () => {
    const numbers = Array.from({ length: 100_000 }, (_, row) => row * 7);
    const table = await readTable(new Blob([`n\n${numbers.join("\n")}`]).stream(), { workers: 2 });
    expect(table.cells()[0].every((cell, row) => cell === numbers[row]) && table.raw.rowCount).toBe(100_000);
  });
});

describe("an opened source", () => {
  test("can be read again, though it was a one-shot stream", () =>
    withRunner(async (runner) => {
      const request = requestOf(runner);
      const opened = await openSource(new Blob([CSV]).stream(), request);
      expect([(await opened.read(request)).rowCount, (await opened.read(request)).rowCount]).toEqual([2, 2]);
    }));

  test.each([
    ["path", (path) => path],
    ["Blob", openAsBlob],
  ])("refuses a file that has changed since it was opened as a %s", (_, sourceOf) =>
    withRunner(async (runner) => {
      const [path, request] = [fileWith(CSV), requestOf(runner)];
      const opened = await openSource(await sourceOf(path), request);
      writeFileSync(path, `${readFileSync(path)}3,Bo\n`);
      await expect(opened.read(request)).rejects.toMatchObject(refusal("SOURCE_CHANGED", /changed/));
    }),
  );

  test("may be carried by another object", async () => {
    const opened = await openSource(bytes, requestOf());
    expect((await readTable({ [OPENED_SOURCE]: opened })).cells()).toEqual(CELLS);
  });
});

describe("text that starts like another format is still delimited text", () => {
  test.each(["PAR1", "PARENT", "ARROW1", "[id]", "{x}", "[2024] sales", "<html>", "BZh", "ORC"])("%s", async (name) => {
    expect((await readTable(Buffer.from(`${name},b\n1,2\n3,4\n`))).names).toEqual([name, "b"]);
  });

  test("UTF-16 with a byte order mark, or with the option", async () => {
    expect((await readTable(Buffer.from(`\ufeff${CSV}`, "utf16le"))).cells()).toEqual(CELLS);
    expect((await readTable(Buffer.from(CSV, "utf16le"), { read: { encoding: "utf-16le" } })).cells()).toEqual(CELLS);
  });
});

describe("what is no table is refused with its cause", () => {
  const hex = (digits) => Buffer.from(digits.padEnd(64, "0"), "hex");
  const usedResponse = async () => {
    const response = new Response(CSV);
    await response.text();
    return response;
  };
  async function* failing() {
    yield bytes;
    throw new Error("connection reset");
  }

  test.each([
    ["a missing file", () => "no/such/file.csv", "FILE_NOT_FOUND", /no\/such\/file/],
    ["an empty file", () => fileWith(""), "EMPTY_INPUT", /empty/],
    ["an empty gzip file", () => gzipSync(""), "EMPTY_INPUT", /empty/],
    ["a PNG", () => hex("89504e470d0a1a0a"), "NOT_A_TABLE", /image/],
    ["a PDF", () => Buffer.from("%PDF-1.7\n"), "NOT_A_TABLE", /PDF/],
    ["an old workbook", () => hex("d0cf11e0a1b11ae1"), "NOT_A_TABLE", /\.xls/],
    ["a zstd file", () => hex("28b52ffd"), "NOT_A_TABLE", /Unpack/],
    ["a web page", () => Buffer.from("\n<!DOCTYPE html><html>"), "NOT_A_TABLE", /HTML/],
    ["other binary data", () => Uint8Array.from({ length: 999 }, (_, at) => at * 37), "NOT_A_TABLE", /binary/],
    ["UTF-16 with no mark", () => Buffer.from(CSV, "utf16le"), "NOT_A_TABLE", /read\.encoding/],
    ["a cut-off gzip file", () => gzipSync(CSV).subarray(0, -9), "MALFORMED_FILE", /gzip file is cut off/],
    ["JSON under a comment", () => Buffer.from('// export\n[{"a":1,"b":2}]'), "MALFORMED_FILE", /holds JSON/],
    ["a code fence", () => Buffer.from("```csv\na,b\n1,2\n```"), "NOT_A_TABLE", /code fence/],
    ["a stream that fails", failing, "READ_FAILED", /connection reset/],
    ["a stream of rows", () => Readable.from([{ id: 1 }]), "INVALID_SOURCE", /bytes or text/],
    ["a response that was read", usedResponse, "INVALID_SOURCE", /already been read/],
    ["a number", () => 7, "INVALID_SOURCE", /7 is not a source/],
  ])("%s", async (_, source, code, message) => {
    await expect(readTable(await source())).rejects.toMatchObject(refusal(code, message));
  });

  test("a server's error page, without the URL's query", async () => {
    const url = await served((_, response) => response.writeHead(403).end("a,b\n1,2"));
    await expect(readTable(url)).rejects.toMatchObject(refusal("READ_FAILED", /status 403 for .*table\.csv\. /));
  });

  test("an endless stream, at the limit on bytes", async () => {
    const endless = new ReadableStream({ pull: (controller) => controller.enqueue(bytes) });
    const reading = readTable(endless, { limits: { maxBytes: 10_000 } });
    await expect(reading).rejects.toMatchObject(refusal("LIMIT_EXCEEDED", /maxBytes/));
  });

  test("a small gzip file, by its decompressed size", async () => {
    const reading = readTable(gzipSync("0\n".repeat(1_000_000)), { limits: { maxBytes: 100_000 } });
    await expect(reading).rejects.toMatchObject(refusal("LIMIT_EXCEEDED", /maxBytes/));
  });
});
