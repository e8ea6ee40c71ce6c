/** What every DuckDB is timed on. Its distinct counts and quantiles are approximate. */
export const loadAndSummarize = (path: string): string =>
  `CREATE OR REPLACE TABLE loaded AS FROM read_csv('${path.replaceAll("'", "''")}'); SUMMARIZE loaded`;
