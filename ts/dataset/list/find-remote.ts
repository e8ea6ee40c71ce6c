import { memorySource } from "../../read/byte-source.js";
import { assertNoLogin, shownAddress } from "../../read/fetch-response.js";
import { DEFAULT_LIMITS } from "../../read/limits.js";
import type { DatasetOptions } from "../dataset-options.js";
import type { FileBytes, Found } from "./listed-file.js";
import { plainEtag, rangeHeader, remoteBytes } from "./remote-bytes.js";
import { refusal, request, type Send } from "./request.js";

export const remoteFinder =
  (options: DatasetOptions) =>
  async (part: string | URL): Promise<Found> =>
    part instanceof URL && part.protocol !== "s3:"
      ? findUrl(part, options)
      : (await import("./find-in-s3.js")).findInS3(part instanceof URL ? decodeURI(part.href) : part, options);

/** Asks for one byte, and not for HEAD, which a signed address does not allow. */
async function findUrl(url: URL, { signal, limits }: DatasetOptions): Promise<Found> {
  assertNoLogin(url);
  const place = shownAddress(url);
  const send: Send = (headers, ended) => fetch(url, { headers, signal: ended });
  const mostBytes = limits?.maxBytes ?? DEFAULT_LIMITS.maxBytes;
  let answer = await request(send, place, { headers: rangeHeader(0, 1), mostBytes, signal });
  const total = Number(answer.headers.get("content-range")?.split("/")[1]);
  // The file is empty, or the server hides its size from a page.
  if (answer.status === 416 || (answer.status === 206 && !total))
    answer = await request(send, place, { mostBytes, signal });
  const { status, headers, body } = answer;
  if (status !== 200 && status !== 206) throw refusal(answer, place);
  const [size, etag] = [status === 200 ? body.length : total, plainEtag(headers.get("etag"))];
  // Addresses that differ only in their query share a name, and a date in whole seconds would not tell them apart.
  const version = etag ?? (url.search ? "" : (headers.get("last-modified") ?? ""));
  const open = async (): Promise<FileBytes> =>
    status === 200 ? memorySource(body) : remoteBytes({ send, place, size, etag });
  const cut = place.lastIndexOf("/") + 1;
  const root = place.slice(0, cut).replace(/%3D/gi, "=");
  return { root, files: [{ name: place.slice(cut), size, version, open }], isFolder: false };
}
