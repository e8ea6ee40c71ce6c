// Each folder of fixtures/stored holds what a release wrote for the example table. Those files are never made again.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv } from "ajv";
import { describe, expect, test } from "vitest";
import { root } from "../../scripts/build/root.js";
import { check, findingRows, suggestChecks, toDigest, toHtml, toMarkdown } from "../../ts/index.js";
import { examplePath } from "../support/tables.js";

const jsonAt = (...path) => JSON.parse(readFileSync(join(root, ...path), "utf8"));
const releases = readdirSync(join(root, "test/fixtures/stored"));

describe.each(releases)("what %s stored", (release) => {
  const stored = (name) => jsonAt("test/fixtures/stored", release, `${name}.json`);

  test.each(["report", "checks", "audit"])("its %s fits today's schema", (name) => {
    const validate = new Ajv({ strict: false }).compile(jsonAt("schema", `${name}.schema.json`));
    validate(stored(name));
    expect(validate.errors).toBeNull();
  });

  test("its report renders whole, and its findings open onto their rows", async () => {
    const report = stored("report");
    const [digest, markdown] = [toDigest(report, 100_000), toMarkdown(report).replaceAll("\\", "")];
    for (const finding of report.findings) {
      expect(digest).toContain(finding.claim);
      expect(markdown).toContain(finding.claim);
      expect((await findingRows(examplePath, finding, { target: report.overview.target })).count).toBeGreaterThan(0);
    }
    expect(await toHtml(report)).toContain(report.findings.at(-1).id);
    expect(suggestChecks(report).rules.length).toBeGreaterThan(0);
  });

  test("its checks all run, and the table that they came from passes", async () => {
    const { passed, results } = await check(examplePath, stored("checks"));
    expect([passed, results.length]).toEqual([true, stored("checks").rules.length]);
  });
});
