// `npm test`: every suite, after installing what they need. `npx vitest run test/cli` runs one folder.
import { installSystemPackages } from "./build/system-packages.js";
import { installRust, runTool } from "./build/toolchain.js";

installSystemPackages(["chromium", "firefox-esr"]);
installRust();
runTool("cargo", ["test", "--quiet", "--locked", "--workspace"]);
runTool("npm", ["run", "--silent", "build"]);
runTool("vitest", ["run"]);
