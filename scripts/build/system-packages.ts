import { runTool, toolOutput } from "./toolchain.js";

/** Installs the Debian packages whose program of the same name is not on PATH. */
export function installSystemPackages(names: readonly string[]): void {
  const missing = names.filter((name) => !toolOutput(name, ["--version"]));
  if (missing.length === 0) return;
  if (!toolOutput("apt-get", ["--version"])) throw new Error(`Put these programs on PATH: ${missing.join(", ")}.`);
  const asRoot = (...args: string[]): void => {
    const [program, ...rest] = [
      ...(process.getuid?.() === 0 ? [] : ["sudo"]),
      "env",
      "DEBIAN_FRONTEND=noninteractive",
      ...args,
    ];
    runTool(program, rest);
  };
  asRoot("apt-get", "update", "-qq");
  asRoot("apt-get", "install", "-y", "-qq", ...missing);
}
