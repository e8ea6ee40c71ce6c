/** Stable names for what went wrong. docs/errors.md says what each means. */
export type ErrorCode =
  | "ABORTED"
  | "DETECTOR_FAILED"
  | "DUPLICATE_RATIO"
  | "EMPTY_INPUT"
  | "ENCRYPTED"
  | "FILE_NOT_FOUND"
  | "INTERNAL"
  | "INVALID_CHECKS"
  | "INVALID_ENCODING"
  | "INVALID_OPTION"
  | "INVALID_REPORT"
  | "INVALID_SOURCE"
  | "LIMIT_EXCEEDED"
  | "MALFORMED_FILE"
  | "NOT_A_TABLE"
  | "NOT_SORTED"
  | "OUT_OF_MEMORY"
  | "READ_FAILED"
  | "SOURCE_CHANGED"
  | "TABLE_CLOSED"
  | "UNKNOWN_COLUMN"
  | "UNKNOWN_OPTION"
  | "UNSUPPORTED"
  | "WASM_BLOCKED"
  | "WORKER_BLOCKED"
  | "WORKER_DIED"
  | "WRITE_FAILED";

export interface ErrorDetails {
  /** The option that settles it, such as `read.encoding`. */
  option?: string;
  cause?: unknown;
}

/** Every failure. The message names the cause, the place and the way out. */
export class TabsightError extends Error {
  override readonly name = "TabsightError";
  readonly code: ErrorCode;
  readonly option?: string;

  constructor(code: ErrorCode, message: string, { option, cause }: ErrorDetails = {}) {
    super(message, cause === undefined ? undefined : { cause });
    this.code = code;
    if (option) this.option = option;
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

const ALLOCATION_FAILURE = /allocation failed|out of memory|could not allocate|invalid typed array length/i;

/** Gives any thrown value a code, so that callers only ever catch one class. */
export function asTabsightError(error: unknown): TabsightError {
  if (error instanceof TabsightError) return error;
  if (ALLOCATION_FAILURE.test(messageOf(error))) return outOfMemory(error);
  return new TabsightError("INTERNAL", `tabsight hit a fault of its own: ${messageOf(error)}. Please report it.`, {
    cause: error,
  });
}

export function outOfMemory(cause: unknown): TabsightError {
  const message = "Memory ran out. Use fewer rows, columns or workers, or a machine with more memory.";
  return new TabsightError("OUT_OF_MEMORY", message, { cause });
}
