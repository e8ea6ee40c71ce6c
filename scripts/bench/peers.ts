import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cacheFolder, root } from "../build/root.js";

const DUCKDB_WASM = "@duckdb/duckdb-wasm@1.32.0";

const peersFolder = join(cacheFolder, "peers");
const pythonScripts = join(root, "scripts/bench/python");

/** Runs `install` unless the last install under this name was of the same packages. */
function installOnce(name: string, packages: string, install: () => void): void {
  const receipt = join(peersFolder, `${name}.installed`);
  if (existsSync(receipt) && readFileSync(receipt, "utf8") === packages) return;
  console.error(`Installing the ${name} peers into ${peersFolder}`);
  mkdirSync(peersFolder, { recursive: true });
  install();
  writeFileSync(receipt, packages);
}

function run(command: string, ...args: string[]): void {
  execFileSync(command, args, { stdio: ["ignore", "ignore", "inherit"] });
}

/** The command that runs a script of scripts/bench/python with the Python peers at hand. */
export function pythonCommand(script: string): string[] {
  const environment = join(peersFolder, "python");
  const python = join(environment, "bin/python");
  const requirements = join(pythonScripts, "requirements.txt");
  installOnce("Python", readFileSync(requirements, "utf8"), () => {
    run("python3", "-m", "venv", environment);
    run(python, "-m", "pip", "install", "--quiet", "--requirement", requirements);
  });
  return [python, join(pythonScripts, script)];
}

/** The folder that holds DuckDB-wasm's builds. */
export function duckdbWasmFolder(): string {
  installOnce("npm", DUCKDB_WASM, () => run("npm", "install", "--prefix", peersFolder, "--no-audit", DUCKDB_WASM));
  return join(peersFolder, "node_modules/@duckdb/duckdb-wasm/dist");
}
