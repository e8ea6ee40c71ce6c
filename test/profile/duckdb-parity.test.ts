import { readdirSync } from "node:fs";
import { DuckDBInstance } from "@duckdb/node-api";
import { expect, test } from "vitest";
import { profile } from "../../ts/index.js";
import { describeWithSharedData, sharedPath } from "../support/shared-data.js";

const quoted = (text) => `'${String(text).replaceAll("'", "''")}'`;

/** DuckDB splits the file by itself, into text. The report says only which spellings are missing, and each type. */
function relationOf(path, { columns, source: { format, read } }) {
  if (format === "parquet") return `read_parquet(${quoted(path)})`;
  if (format === "json") return `read_json(${quoted(path)})`;
  const fields = columns.map((_, position) => `c${position}: 'VARCHAR'`).join(", ");
  const file = `read_csv(${quoted(path)}, auto_detect = false, header = false, skip = ${Number(read.header)}, columns = {${fields}}, strict_mode = false)`;
  const values = columns.map(({ name, type }, position) => {
    const spellings = ["", ...((Array.isArray(read.missing) ? read.missing : read.missing?.[name]) ?? [])];
    const text = read.skipSpaces || type !== "string" ? `trim(c${position})` : `c${position}`;
    const present = `CASE WHEN ${text} NOT IN (${spellings.map(quoted)}) THEN ${text} END`;
    return `${type === "integer" || type === "float" ? `(${present})::DOUBLE` : present} AS c${position}`;
  });
  return `(SELECT * FROM (SELECT ${values} FROM ${file}) WHERE coalesce(${columns.map((_, position) => `c${position}::VARCHAR`)}) IS NOT NULL)`;
}

const near = (value) => (value === null ? undefined : expect.closeTo(value, 9 - Math.log10(Math.abs(value) + 1)));

describeWithSharedData("cards equal native DuckDB's exact aggregates", () => {
  // DuckDB reads Arrow files only through an extension that it must download.
  const files = readdirSync(sharedPath("tables")).filter((file) => !file.endsWith(".arrow"));

  test.each(files)("%s", async (file) => {
    const path = sharedPath(`tables/${file}`);
    const report = await profile(path, { budget: "quick" });
    const database = await (await DuckDBInstance.create()).connect();
    const query = async (sql) => (await database.runAndReadAll(sql)).getRowObjectsJS()[0];
    await database.run(
      `CREATE TABLE t (${report.columns.map((_, position) => `c${position}`)}) AS FROM ${relationOf(path, report)}`,
    );
    expect(report.overview).toMatchObject(
      await query(
        "SELECT count(*)::INT rowCount, (count(*) - (SELECT count(*) FROM (SELECT DISTINCT * FROM t)))::INT duplicateRows FROM t",
      ),
    );
    for (const [position, card] of report.columns.entries()) {
      const x = `c${position}`;
      expect(card, card.name).toMatchObject(
        await query(`SELECT (count(*) - count(${x}))::INT missing, count(DISTINCT ${x})::INT "distinct" FROM t`),
      );
      const { most } = await query(`SELECT max(n)::INT most FROM (SELECT count(${x}) n FROM t GROUP BY ${x})`);
      expect(card.top[0]?.count ?? 0, card.name).toBe(most);
      if (card.type === "string" && !card.parsedAs) {
        expect(card, card.name).toMatchObject(await query(`SELECT min(${x}) "min", max(${x}) "max" FROM t`));
        expect(card.text, card.name).toMatchObject(
          await query(`SELECT min(length(${x}))::INT minLength, max(length(${x}))::INT maxLength FROM t`),
        );
      }
      if (card.type !== "integer" && card.type !== "float") continue;
      const { min, max, mean, sd, zeros, quantiles } = await query(
        `SELECT min(x) "min", max(x) "max", avg(x) mean, stddev_samp(x) sd, count_if(x = 0)::INT zeros,
           quantile_cont(x, [0.01, 0.05, 0.25, 0.5, 0.75, 0.95, 0.99]) quantiles FROM (SELECT ${x}::DOUBLE x FROM t)`,
      );
      expect(card, card.name).toMatchObject({ min, max, zeros, mean: near(mean), sd: near(sd) });
      expect(Object.values(card.quantiles), card.name).toEqual(quantiles.map(near));
    }
    database.closeSync();
  });
});
