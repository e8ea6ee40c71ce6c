import { expect } from "vitest";

const WHITE_SPACE = /^[\p{White_Space}\u200b\ufeff]+|[\p{White_Space}\u200b\ufeff]+$/gu;

/** What a text means, by JavaScript's own parsers. */
function meaningOf(text, { type, currency = "" }) {
  if (type === "boolean") return /^[ty]/i.test(text);
  if (type === "integer" || type === "float") return Number(text.replace(currency, "").replaceAll(",", ""));
  return Date.parse(/^\d{4}(-\d\d){1,2}$|Z$/.test(text) ? text : `${text} UTC`.replace(/(\d)T/, "$1 "));
}

/** Replays the audit of a default clean on the input's text, and expects to arrive at the cleaned rows. */
export function expectAccounted(inputRows, { rows, audit }) {
  const dropped = new Set(audit.actions.flatMap((action) => action.rows ?? []));
  for (const { name, before, missing } of audit.columns) {
    const action = (step) =>
      audit.actions.find((found) => found.step === step && found.column === name && found.count > 0);
    const texts = inputRows.map((row) => row[before.name]);
    const expected = texts.map((text) => text?.replace(WHITE_SPACE, "") ?? null);
    expect(action("trim")?.count ?? 0, name).toBe(expected.filter((text, row) => text !== texts[row]).length);

    for (const { value, rows: nulled } of action("missingValues")?.originals ?? []) {
      expect(new Set(nulled.map((row) => expected[row])), name).toEqual(new Set([value]));
      for (const row of nulled) expected[row] = null;
    }
    const nulls = expected.filter((text) => text === null).length;
    expect([before.missing + (action("missingValues")?.count ?? 0), missing + dropped.size], name).toEqual([
      nulls,
      nulls,
    ]);

    const cast = action("cast");
    if (cast) expect(cast.count, name).toBe(texts.length - nulls);
    const comparable = (cell) => (cast && typeof cell === "string" ? meaningOf(cell, cast) : cell);
    const kept = expected.filter((_, row) => !dropped.has(row));
    const wrong = kept.findIndex((text, row) => comparable(text) !== comparable(rows[row][name]));
    expect(wrong, `${name}: ${kept[wrong]} became ${rows[wrong]?.[name]}`).toBe(-1);
    expect(rows).toHaveLength(kept.length);
  }
}
