import { execFileSync } from "node:child_process";
import { median } from "d3-array";
import { commandPath } from "../build/root.js";
import type { Figure } from "./suite.js";

/** From the start of a Node process to its end. */
export function secondsOfNode(args: string[], env = process.env): number {
  const start = performance.now();
  execFileSync(process.execPath, args, { env, stdio: "pipe" });
  return (performance.now() - start) / 1000;
}

export const secondsOfCommand = (args: string[], env = process.env): number =>
  secondsOfNode([commandPath, ...args], env);

export const medianTime = (label: string, seconds: number[]): Figure => ({
  label,
  value: median(seconds) as number,
  unit: "seconds",
});
