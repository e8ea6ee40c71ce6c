import * as glue from "../../wasm/glue.js";
import { asTabsightError, type ErrorCode, outOfMemory } from "../errors/tabsight-error.js";
import type { KernelCall, KernelOutcome, LazyBytes } from "./kernel.js";
import { outputCopier } from "./output-copier.js";

/** With `mayReuse`, the result is needed only until the next such read. */
export type ReadLazyBytes = (bytes: LazyBytes, mayReuse: boolean) => Promise<Uint8Array>;

export type NamedModules = [name: string, module: WebAssembly.Module][];

type Instance = ReturnType<typeof glue.core>;

const INSTANTIATORS: Record<string, typeof glue.core> = { ...glue };

/** Wasm memory never shrinks, so an instance that has grown past this is replaced after its call. */
const MOST_KEPT_BYTES = 512 * 2 ** 20;

const isLazy = (value: unknown): value is LazyBytes =>
  value instanceof Blob || (typeof value === "object" && value !== null && "filePath" in value);

/** One thread's wasm instances. It runs in each worker, and on the calling thread when there is no pool. */
export class KernelHost {
  readonly #readLazyBytes: ReadLazyBytes;
  readonly #modules = new Map<string, WebAssembly.Module>();
  readonly #instances = new Map<string, Instance>();
  /** That of the batch whose kernel is running. Batches take turns while they wait for bytes. */
  #copyOut = outputCopier();

  constructor(readLazyBytes: ReadLazyBytes) {
    this.#readLazyBytes = readLazyBytes;
  }

  /** `modules` holds the compiled modules that this host has not been given yet. */
  async run(calls: KernelCall[], modules: NamedModules): Promise<KernelOutcome[]> {
    for (const [name, module] of modules) this.#modules.set(name, module);
    const outcomes: KernelOutcome[] = [];
    const copyOut = outputCopier();
    for (const call of calls) {
      try {
        const input = await this.#withBytesRead(call.input);
        this.#copyOut = copyOut;
        outcomes.push(this.#call(call, input));
      } catch (error) {
        // A trap leaves Rust's heap in an unknown state. Panics carry a message, so a bare trap is a failed allocation.
        this.#instances.delete(call.module);
        const isBareTrap = error instanceof WebAssembly.RuntimeError && /unreachable/.test(error.message);
        const { code, message } = isBareTrap ? outOfMemory(error) : asTabsightError(error);
        outcomes.push({ code, message });
      }
    }
    return outcomes;
  }

  #call({ module, name }: KernelCall, input: object): KernelOutcome {
    const instance =
      this.#instances.get(module) ??
      INSTANTIATORS[module](this.#modules.get(module) as WebAssembly.Module, (view) => this.#copyOut(view));
    this.#instances.set(module, instance);
    const output = instance.kernels[name](input) as { failureCode?: ErrorCode; message: string } | undefined;
    if (instance.memory.buffer.byteLength > MOST_KEPT_BYTES) this.#instances.delete(module);
    return output?.failureCode ? { code: output.failureCode, message: output.message } : { output };
  }

  async #withBytesRead(input: object): Promise<object> {
    const lazyFields = Object.entries(input).filter(([, value]) =>
      Array.isArray(value) ? value.some(isLazy) : isLazy(value),
    );
    const read: Record<string, unknown> = { ...input };
    for (const [key, value] of lazyFields) {
      read[key] = Array.isArray(value)
        ? await Promise.all(value.map((part) => (isLazy(part) ? this.#readLazyBytes(part, false) : part)))
        : await this.#readLazyBytes(value, lazyFields.length === 1);
    }
    return read;
  }
}
