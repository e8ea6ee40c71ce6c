import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { cacheFolder, root } from "./root.js";

const RUST = "1.96.0";
const WASM_PACK = "0.14.0";
const WASM_BINDGEN = "0.2.132";

const tools = join(cacheFolder, "toolchain");
const env = {
  ...process.env,
  PATH: [join(tools, "bin"), join(root, "node_modules/.bin"), process.env.PATH].join(delimiter),
};

/** Runs a program with the Rust tools on PATH, and throws if it fails. */
export function runTool(program: string, args: string[], extraEnv: Record<string, string> = {}): void {
  execFileSync(program, args, { cwd: root, env: { ...env, ...extraEnv }, stdio: ["ignore", "inherit", "inherit"] });
}

/** What a program prints, or "" where it is not installed. */
export function toolOutput(program: string, args: string[]): string {
  return spawnSync(program, args, { cwd: root, env, encoding: "utf8", maxBuffer: 2 ** 28 }).stdout?.trim() ?? "";
}

function installFromCondaForge(): void {
  if (!toolOutput("micromamba", ["--version"])) {
    throw new Error(
      "Install Rust with its wasm32-unknown-unknown target and wasm-pack, or micromamba, which fetches them.",
    );
  }
  const packages = [`rust=${RUST}`, `rust-std-wasm32-unknown-unknown=${RUST}`, `wasm-pack=${WASM_PACK}`];
  runTool("micromamba", ["create", "-y", "-q", "-p", tools, "-c", "conda-forge", ...packages]);
}

/** Enough to test and lint the kernels natively. */
export function installRust(): void {
  if (!toolOutput("cargo", ["--version"])) installFromCondaForge();
}

/** Installs whatever is missing of Rust with its wasm target, wasm-pack and wasm-bindgen. */
export function installToolchain(): void {
  const targetFolder = toolOutput("rustc", ["--print", "target-libdir", "--target", "wasm32-unknown-unknown"]);
  if (!existsSync(targetFolder) || !toolOutput("wasm-pack", ["--version"])) installFromCondaForge();
  if (!toolOutput("wasm-bindgen", ["--version"]).endsWith(WASM_BINDGEN)) {
    runTool("cargo", ["install", "wasm-bindgen-cli", "--version", WASM_BINDGEN, "--locked", "--root", tools]);
  }
}
