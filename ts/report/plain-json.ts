/** The value as it reads back from JSON, so that a report equals its stored form. */
export const plainJson = <Value>(value: Value, replace = (_key: string, item: unknown): unknown => item): Value =>
  JSON.parse(
    JSON.stringify(value, (key, item) =>
      replace(key, ArrayBuffer.isView(item) ? Array.from(item as Float64Array) : item),
    ),
  );
