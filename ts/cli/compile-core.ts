import { setFlagsFromString } from "node:v8";
import { compileModule } from "../pool/compile-module.js";

/** How much of a wasm function runs before V8 optimises it: in Node 20, and in later releases. */
const [NODE_20_BUDGET, LATER_BUDGET] = [1_800_000, 13_000_000];

/** Compiles the core module. On Node 20's budget, optimising would take a tenth of a small file's time, for nothing. */
export function compileCore(): void {
  if (!process.versions.node.startsWith("20.")) return;
  setFlagsFromString(`--wasm-tiering-budget=${LATER_BUDGET}`);
  // A failure surfaces in the first job that needs the module.
  compileModule("core").catch(() => {});
  // Under any other flags, V8 refuses kept bytecode, Node's own too.
  setFlagsFromString(`--wasm-tiering-budget=${NODE_20_BUDGET}`);
}
