import fc from "fast-check";
import { expect, test } from "vitest";
import { plainJson } from "../../ts/report/plain-json.js";

const throughText = (value) => JSON.parse(JSON.stringify(value));

test("a copy is what JSON would give back", () => {
  const anything = fc.anything({ withDate: true, withMap: true, withSparseArray: true, withNullPrototype: true });
  fc.assert(
    fc.property(anything, (value) => {
      expect(plainJson({ value })).toStrictEqual(throughText({ value }));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("a key named __proto__ stays a key, and a typed array becomes a plain one", () => {
  const copy = plainJson({ ["__proto__"]: { counts: Float64Array.of(1, -0, Number.NaN) }, dropped: () => 1 });
  expect(JSON.stringify(copy)).toBe('{"__proto__":{"counts":[1,0,null]}}');
});
