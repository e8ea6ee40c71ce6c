import { platform } from "#platform";

const compiled = new Map<string, Promise<WebAssembly.Module>>();

/** Compiles a module once for all threads, which then share its optimised code too. */
export function compileModule(name: string): Promise<WebAssembly.Module> {
  let module = compiled.get(name);
  if (!module) {
    module = platform.compileModule(name);
    compiled.set(name, module);
    // A download that failed may work next time.
    module.catch(() => compiled.delete(name));
  }
  return module;
}
