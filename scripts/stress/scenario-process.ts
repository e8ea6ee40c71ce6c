// The process that one scenario runs in. It prints a fault a line, and must then end by itself.
import { SCENARIOS } from "./scenarios/scenarios.js";

const [name, setting] = process.argv.slice(2);
for await (const fault of SCENARIOS.find((scenario) => scenario.name === name)?.run(JSON.parse(setting)) ?? []) {
  console.log(fault.replaceAll("\n", " "));
}
