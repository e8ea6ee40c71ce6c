// Runs cargo with the project's toolchain: `npm run cargo -- test -p tabsight-index`.
import { installRust, runTool } from "./toolchain.js";

installRust();
try {
  runTool("cargo", process.argv.slice(2));
} catch {
  // Cargo has printed the cause.
  process.exitCode = 1;
}
