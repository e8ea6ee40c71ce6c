import { type Endpoint, expose, transfer } from "comlink";
import { movableBuffers } from "./blocks.js";
import type { KernelCall, KernelOutcome } from "./kernel.js";
import { KernelHost, type NamedModules, type ReadLazyBytes } from "./kernel-host.js";
import type { Loaded } from "./tray.js";

/** What a worker offers. The tray comes back with the outcomes. */
export type RunBatch = (batch: Loaded<KernelCall[]>, modules: NamedModules) => Promise<Loaded<KernelOutcome[]>>;

/** The whole life of a worker: it runs the kernels that it is sent. */
export function serveKernels(endpoint: Endpoint, readLazyBytes: ReadLazyBytes): void {
  const host = new KernelHost(readLazyBytes);
  const run: RunBatch = async ({ message: calls, tray }, modules) => {
    const outcomes = await host.run(calls, modules);
    return transfer({ message: outcomes, tray }, [tray, ...movableBuffers(outcomes)]);
  };
  expose(run, endpoint);
}
