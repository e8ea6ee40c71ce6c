import type { ErrorCode } from "../errors/tabsight-error.js";

/** A Rust function exported with `kernel!`. The two types describe what crosses; see crates/bridge. */
export interface Kernel<Input, Output> {
  /** The module built from `crates/wasm-<module>`. It is loaded when its first kernel runs. */
  readonly module: string;
  readonly name: string;
  readonly signature?: (input: Input) => Output;
}

export const defineKernel = <Input extends object, Output>(name: string, module = "core"): Kernel<Input, Output> => ({
  module,
  name,
});

/** Bytes that the worker reads for itself, so that they never pass through the calling thread. */
export type LazyBytes =
  | Blob
  | {
      readonly filePath: string;
      readonly start: number;
      readonly end: number;
    };

/** What to send for a Rust `Vec<u8>`. Lazy bytes work as a top-level field of the input, or in a top-level array. */
export type KernelBytes = Uint8Array | LazyBytes;

export interface KernelCall {
  module: string;
  name: string;
  input: object;
}

/** Errors cross threads as data, because a thrown one loses its code on the way. */
export type KernelOutcome = { output: unknown } | { code: ErrorCode; message: string };
