import { type Endpoint, expose, transfer } from "comlink";
import { movableBuffers } from "./blocks.js";
import { KernelHost, type ReadLazyBytes } from "./kernel-host.js";

/** The whole life of a worker: it runs the kernels that it is sent. */
export function serveKernels(endpoint: Endpoint, readLazyBytes: ReadLazyBytes): void {
  const host = new KernelHost(readLazyBytes);
  const run: KernelHost["run"] = async (calls, modules) => {
    const outcomes = await host.run(calls, modules);
    return transfer(outcomes, movableBuffers(outcomes));
  };
  expose(run, endpoint);
}
