import { clean } from "../../ts/clean/clean.js";

/** The audit, the table, and its cells and types by column. */
export async function cleaned(source, options = {}) {
  const { table, audit } = await clean(source, options);
  const rows = await table.toObjects();
  const byName = (of) => Object.fromEntries(table.columnNames.map((name) => [name, of(name)]));
  return {
    table,
    audit,
    rows,
    columns: byName((name) => rows.map((row) => row[name])),
    types: byName((name) => table.column(name).type),
  };
}

/** Cleans one column, `x`, beside a complete one that keeps its rows from being empty. */
export async function cleanedColumn(values, options = {}) {
  const { audit, columns, types, table } = await cleaned(
    { id: Array.from(values, (_, row) => row), x: values },
    options,
  );
  const action = (step) => audit.actions.find((found) => found.step === step && found.column === "x");
  return { values: columns.x, type: types.x, action, audit, columns, table };
}

export const changesIn = ({ actions }) => actions.filter(({ count }) => count > 0);
