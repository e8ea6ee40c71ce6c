import { expect, test } from "vitest";
import { QUICK_PLAN } from "../../scripts/scorecard/plan.js";
import { score } from "../../scripts/scorecard/score.js";
import { Tally } from "../../scripts/scorecard/tally.js";
import { describeWithSharedData } from "../support/shared-data.js";

async function expectGoalsMet(plan, lines) {
  const tally = new Tally();
  await score({ ...QUICK_PLAN, ...plan }, tally);
  const faults = tally.faults.map(({ table, text }) => `${table}: ${text}`).join("\n");
  expect(tally.figures()).toHaveLength(lines);
  expect(
    tally.figures().filter(({ isMet }) => !isMet),
    faults,
  ).toEqual([]);
}

test("on generated tables, what is planted is found, little else is, and every exact claim passes a recount", () =>
  expectGoalsMet({ tables: ["generated"] }, 6));

describeWithSharedData("on the smaller real tables", () => {
  const tables = ["tables/", "chinook/"];

  test("the known facts are stated, the controls are silent, and every exact claim passes a recount", () =>
    expectGoalsMet({ tables, measures: ["known", "recount"] }, 5));

  test("shuffling leaves no link, and another layout changes no fact", () =>
    expectGoalsMet({ tables, measures: ["false-links", "layout"], maxRows: 2000 }, 3));
});
