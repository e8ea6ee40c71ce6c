import { decodeText } from "../../column/cell.js";
import { messageOf, TabsightError } from "../../errors/tabsight-error.js";
import { joinBytes } from "../../read/join-bytes.js";
import { inTurns } from "../in-turns.js";

export interface Answer {
  status: number;
  headers: Headers;
  body: Uint8Array;
}

/** Makes one attempt. It is called anew for each, since a signature expires. */
export type Send = (headers: Record<string, string>, signal: AbortSignal) => Promise<Response>;

/** Enough to hide a round trip of tens of milliseconds, and few enough for any server. */
const MOST_REQUESTS = 48;
const ATTEMPTS = 4;
const FIRST_PAUSE_MILLISECONDS = 100;
/** For the answer to start, and then between its parts. */
const MOST_SILENT_MILLISECONDS = 30_000;
const PASSING_STATUSES = [408, 429, 500, 502, 503, 504];

const inTurn = inTurns(MOST_REQUESTS);

export interface RequestOptions {
  headers?: Record<string, string>;
  /** A longer answer is refused as it arrives. */
  mostBytes: number;
  signal?: AbortSignal;
}

/** A whole answer, of any status, after retries. `place` is for errors, and must hold no query string. */
export async function request(send: Send, place: string, options: RequestOptions): Promise<Answer> {
  for (let attempt = 1; ; attempt++) {
    try {
      const answer = await inTurn(() => attemptOnce(send, place, options));
      if (attempt === ATTEMPTS || !PASSING_STATUSES.includes(answer.status)) return answer;
    } catch (error) {
      if (error instanceof TabsightError || options.signal?.aborted) throw error;
      if (attempt === ATTEMPTS) throw unreachable(place, error);
    }
    await new Promise((resolve) => setTimeout(resolve, FIRST_PAUSE_MILLISECONDS << (attempt - 1)));
  }
}

async function attemptOnce(
  send: Send,
  place: string,
  { headers = {}, mostBytes, signal }: RequestOptions,
): Promise<Answer> {
  signal?.throwIfAborted();
  const controller = new AbortController();
  const abort = (): void => controller.abort(new Error("the server stopped answering"));
  let timer = setTimeout(abort, MOST_SILENT_MILLISECONDS);
  const ended = signal ? AbortSignal.any([signal, controller.signal]) : controller.signal;
  try {
    const response = await send(headers, ended);
    const reader = response.body?.getReader();
    const parts: Uint8Array[] = [];
    let size = 0;
    for (let next = await reader?.read(); next && !next.done; next = await reader?.read()) {
      clearTimeout(timer);
      timer = setTimeout(abort, MOST_SILENT_MILLISECONDS);
      size += next.value.length;
      parts.push(next.value);
      if (size <= mostBytes) continue;
      abort();
      throw new TabsightError("LIMIT_EXCEEDED", `The server sent more than ${mostBytes} bytes for ${place}.`);
    }
    return { status: response.status, headers: response.headers, body: joinBytes(parts) };
  } finally {
    clearTimeout(timer);
  }
}

/** The error is not kept as the cause, since it may quote a signed address or a header. */
function unreachable(place: string, error: unknown): TabsightError {
  const cause = (error as { cause?: { code?: string } }).cause;
  const reason = cause?.code ?? messageOf(cause ?? error).replace(/\?\S*|"[^"]*"/g, "");
  const advice = "Check the address and, in a page, that the server allows cross-origin requests.";
  return new TabsightError("READ_FAILED", `Could not reach ${place} in ${ATTEMPTS} attempts (${reason}). ${advice}`);
}

/** For a status that is no success. Only S3's code is taken from the body, which may quote the credentials. */
export function refusal({ status, body }: Answer, place: string): TabsightError {
  const [, code] = /<Code>(\w{1,64})<\/Code>/.exec(decodeText(body.subarray(0, 1024))) ?? [];
  const advice = status === 401 || status === 403 ? "Check the credentials." : "Check the address.";
  const message = `The server answered with status ${status}${code ? ` (${code})` : ""} for ${place}. ${advice}`;
  return new TabsightError(status === 404 ? "FILE_NOT_FOUND" : "READ_FAILED", message);
}
