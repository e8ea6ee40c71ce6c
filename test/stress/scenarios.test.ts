import { expect, test } from "vitest";
import { runScenario } from "../../scripts/stress/run-scenario.js";
import { SCENARIOS } from "../../scripts/stress/scenarios/scenarios.js";

test.each(SCENARIOS.map((scenario) => [scenario.title, scenario]))("At a small size: %s", async (_, scenario) => {
  expect(await runScenario(scenario, true)).toEqual([]);
});
