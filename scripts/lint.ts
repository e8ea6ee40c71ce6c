// `npm run lint`: the linters on all code, and the type checkers on the source.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { cacheFolder } from "./build/root.js";
import { installToolchain, runTool } from "./build/toolchain.js";

/** mypy also needs the libraries that the Python code imports. */
const PYTHON_TOOLS = ["ruff", "mypy", "anywidget", "hatchling", "pandas-stubs", "polars"];

const environment = join(cacheFolder, "lint");
const python = (...args: string[]): void => runTool(join(environment, "bin/python"), ["-m", ...args]);

runTool("biome", ["check", "--error-on-warnings", "."]);
runTool("tsc", ["--noEmit"]);

installToolchain();
for (const manifest of ["Cargo.toml", "fuzz/Cargo.toml"]) {
  runTool("cargo", ["fmt", "--manifest-path", manifest, "--all", "--check"]);
  runTool("cargo", [
    "clippy",
    "--manifest-path",
    manifest,
    "--quiet",
    "--workspace",
    "--all-targets",
    "--",
    "-D",
    "warnings",
  ]);
}

if (!existsSync(environment)) runTool("python3", ["-m", "venv", environment]);
python("pip", "install", "--quiet", "--disable-pip-version-check", ...PYTHON_TOOLS);
const ruffOptions = ["--config", "python/pyproject.toml", "--no-cache", "."];
python("ruff", "check", ...ruffOptions);
python("ruff", "format", "--check", ...ruffOptions);
python(
  "mypy",
  "--config-file",
  "python/pyproject.toml",
  "--cache-dir",
  join(environment, "mypy"),
  "python/tabsight",
  "python/hatch_build.py",
  "scripts/bench/python",
);
