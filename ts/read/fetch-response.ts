import { messageOf, TabsightError } from "../errors/tabsight-error.js";
import { type ByteSource, memorySource } from "./byte-source.js";

/** An address without its credentials or query, which often holds a token. */
export function shownAddress(address: string | URL): string {
  const { protocol, host, pathname } = new URL(address);
  return host ? `${protocol}//${host}${pathname}` : `the ${protocol} URL`;
}

/** `fetch` refuses such an address with an error that quotes it. */
export function assertNoLogin(url: URL): void {
  if (!url.username && !url.password) return;
  const advice = "Fetch it yourself with an Authorization header, and pass what you get.";
  throw new TabsightError("INVALID_SOURCE", `The URL of ${shownAddress(url)} holds a user name or password. ${advice}`);
}

export async function fetchResponse(url: URL, signal?: AbortSignal): Promise<Response> {
  assertNoLogin(url);
  try {
    return await fetch(url, { signal });
  } catch (cause) {
    const reason = messageOf((cause as Error).cause ?? cause);
    const advice = "Check the address and, in a page, that the server allows cross-origin requests.";
    throw new TabsightError("READ_FAILED", `Could not fetch ${shownAddress(url)}: ${reason}. ${advice}`, { cause });
  }
}

/** The body of a successful response. An error page is never read as a table. */
export function responseBody(response: Response): ReadableStream<Uint8Array> | ByteSource {
  const { ok, status, url, body, bodyUsed } = response;
  if (!ok) {
    body?.cancel().catch(() => {});
    const message = `The server answered with status ${status}${url && ` for ${shownAddress(url)}`}. Check the address and your access to it.`;
    throw new TabsightError(status === 404 ? "FILE_NOT_FOUND" : "READ_FAILED", message);
  }
  if (bodyUsed) {
    const advice = "Pass a fresh one, or read it once with openTable and use the table.";
    throw new TabsightError("INVALID_SOURCE", `The response's body has already been read. ${advice}`);
  }
  return body ?? memorySource(new Uint8Array(0));
}
