// `npm start -- [FILE] [flags]`: the command, built from this checkout. With no file it profiles the example.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { parseCommandLine } from "../ts/cli/command.js";
import { command } from "../ts/cli/profile-command.js";
import { bundleForNode } from "./build/bundle-node.js";
import { commandPath, root } from "./build/root.js";

function namesNoFile(args: string[]): boolean {
  try {
    return parseCommandLine(args, command.flags).operands.length === 0;
  } catch {
    // The command itself reports the mistake.
    return false;
  }
}

const args = process.argv.slice(2);
if (namesNoFile(args)) args.push(join(root, "examples/bakery.csv"));
await bundleForNode();
process.exitCode =
  spawnSync(process.execPath, [commandPath, ...args], { cwd: process.env.INIT_CWD, stdio: "inherit" }).status ?? 1;
