import { availableParallelism, cpus, totalmem } from "node:os";
import { markdownTable } from "../../docs/markdown.js";
import { type Figure, meetsGoal, type Result } from "../suite.js";

const short = (value: number): string => String(Number(value.toPrecision(value < 10 ? 2 : 3)));

function show({ value, unit }: Figure): string {
  if (unit === "bytes") return `${short(value / 1e6)} MB`;
  return value < 1 ? `${short(value * 1000)} ms` : `${value.toFixed(2)} s`;
}

export const showRatio = (ratio: number): string => `${ratio < 1 ? short(ratio) : ratio.toFixed(ratio < 10 ? 2 : 1)}x`;

function showGoal(result: Result): string {
  if (result.goal === undefined) return "";
  return `${result.sense === "faster" ? "at least" : "at most"} ${result.goal}x: ${meetsGoal(result) ? "met" : "missed"}`;
}

export const cellsOf = (result: Result): string[] => [
  result.work,
  show(result.ours),
  `${result.against.label}: ${show(result.against)}`,
  `${showRatio(result.ratio)}${result.sense === "faster" ? " as fast" : ""}`,
  showGoal(result),
  result.note ?? "",
];

export const resultsTable = (results: Result[]): string =>
  markdownTable(["Work", "tabsight", "Against", "Ratio", "Goal", "Note"], results.map(cellsOf));

export const machine = (): string =>
  `${cpus()[0].model}, ${availableParallelism()} cores, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.versions.node}`;
