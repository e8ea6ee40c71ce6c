/** A generated table: one DuckDB expression per column, over the row number `i`. */
export interface Shape {
  name: string;
  rows: number;
  columns: [name: string, expression: string][];
}

/** Draws are hashes of the row and a stream number, so a table is the same on every machine and thread count. */
export const MACROS = `
  CREATE MACRO uniform(i, stream) AS ((hash(i * 65537 + stream) >> 11) + 0.5) / 9007199254740992;
  CREATE MACRO normal(i, stream) AS sqrt(-2 * ln(uniform(i, stream))) * cos(2 * pi() * uniform(i, stream + 32768));
  CREATE MACRO below(i, stream, n) AS floor(uniform(i, stream) * n)::BIGINT;
  CREATE MACRO skewed(i, stream, n) AS floor(pow(uniform(i, stream), 3) * n)::BIGINT;
  CREATE MACRO pick(i, stream, options) AS options[1 + skewed(i, stream, len(options))];
  CREATE MACRO word(n) AS translate(substr(md5(n::VARCHAR), 1, 3 + (n % 6)::INTEGER), '0123456789', 'tnoisrhlum');
`;

export function queryOf({ rows, columns }: Shape): string {
  const list = columns.map(([name, expression]) => `${expression} AS "${name}"`).join(", ");
  return `SELECT ${list} FROM range(${rows}) AS rows(i)`;
}

/** A table whose columns all follow one recipe, each from its own stream of draws. */
export function uniformShape(name: string, rows: number, width: number, recipe: (stream: number) => string): Shape {
  const columns = Array.from({ length: width }, (_, at): [string, string] => [`c${at}`, recipe(at)]);
  return { name, rows, columns };
}
