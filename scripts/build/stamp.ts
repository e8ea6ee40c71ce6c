import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "smol-toml";
import { root } from "./root.js";

export interface LockedCrate {
  name: string;
  version: string;
  checksum?: string;
  dependencies?: string[];
}

export const WASM_OPT_FLAGS: string[] = [
  "-O2",
  // V8 optimises a function as a whole, so merging many into one delays the first call.
  "--one-caller-inline-max-function-size=100",
  "--enable-simd",
  "--enable-bulk-memory",
  "--enable-nontrapping-float-to-int",
];

const read = (path: string): string => readFileSync(join(root, path), "utf8").replaceAll("\r\n", "\n");

/** The WebAssembly modules: one for each `crates/wasm-*`. */
export function moduleNames(): string[] {
  return readdirSync(join(root, "crates"))
    .filter((folder) => folder.startsWith("wasm-"))
    .map((folder) => folder.slice("wasm-".length))
    .sort();
}

/** A hash of the sources, lock entries and flags that make a module. It needs no Rust, so any checkout can check it. */
export function sourceStamp(module: string): string {
  const { profile } = parse(read("Cargo.toml"));
  const hash = createHash("sha256").update(JSON.stringify([profile, read(".cargo/config.toml"), WASM_OPT_FLAGS]));
  for (const crate of lockedCrates(module)) {
    hash.update(`${crate.name} ${crate.version} ${crate.checksum}`);
    if (crate.checksum) continue;
    const folder = `crates/${crate.name.replace("tabsight-", "")}`;
    const sources = readdirSync(join(root, folder, "src"), { recursive: true, encoding: "utf8" })
      .filter((file) => file.endsWith(".rs"))
      .map((file) => `src/${file.replaceAll("\\", "/")}`);
    for (const file of ["Cargo.toml", ...sources.sort()]) hash.update(file).update(read(`${folder}/${file}`));
  }
  return hash.digest("hex");
}

/** The stamp that the committed module was built with. */
export function builtStamp(module: string): string | undefined {
  const path = `wasm/${module}.stamp`;
  return existsSync(join(root, path)) ? read(path).trim() : undefined;
}

function lockedCrates(module: string): LockedCrate[] {
  const locked = parse(read("Cargo.lock")).package as unknown as LockedCrate[];
  const needed = new Set(locked.filter((crate) => crate.name === `tabsight-wasm-${module}`));
  for (const crate of needed) {
    for (const dependency of crate.dependencies ?? []) {
      const [name, version] = dependency.split(" ");
      const match = locked.find((other) => other.name === name && (!version || other.version === version));
      if (match) needed.add(match);
    }
  }
  return locked.filter((crate) => needed.has(crate));
}
