import axe from "axe-core";
import { drawn } from "./site.js";

/** The serious and critical violations on the page as it stands. */
export async function violations(page) {
  await page.evaluate(axe.source);
  const results = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  return results.violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}

/** Opens each tab in turn. */
export async function inEveryTab(page, visit) {
  for (const tab of await page.getByRole("tab").all()) {
    await tab.click();
    await drawn(page);
    await visit(await tab.textContent());
  }
}
