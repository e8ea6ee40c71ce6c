type Replacer = (key: string, item: unknown) => unknown;

/**
 * The value as it reads back from JSON, so that a report equals its stored form. Typed arrays become plain ones. Writing
 * the text and parsing it would take several times as long.
 */
export const plainJson = <Value>(value: Value, replace?: Replacer): Value => copyOf("", value, replace) as Value;

function copyOf(key: string, original: unknown, replace?: Replacer): unknown {
  const listed = ArrayBuffer.isView(original) ? Array.from(original as Float64Array) : original;
  const value = replace ? replace(key, listed) : listed;
  if (typeof value === "number") return Number.isFinite(value) ? value + 0 : null;
  if (typeof value === "string" || typeof value === "boolean" || value === null || value === undefined) return value;
  if (Array.isArray(value)) {
    const items = [];
    for (let at = 0; at < value.length; at++) items.push(copyOf(replace ? String(at) : "", value[at], replace) ?? null);
    return items;
  }
  // A user's own detector may give a date, or something that JSON drops or refuses.
  if (typeof value !== "object" || "toJSON" in value) return JSON.parse(JSON.stringify({ value })).value;
  const fields: Record<string, unknown> = {};
  for (const name of Object.keys(value)) {
    const field = copyOf(name, (value as typeof fields)[name], replace);
    if (field === undefined) continue;
    // Assigning to this one name would set the prototype.
    if (name === "__proto__") Object.defineProperty(fields, name, { value: field, enumerable: true, writable: true });
    else fields[name] = field;
  }
  return fields;
}
