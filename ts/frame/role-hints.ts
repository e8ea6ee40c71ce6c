import type { Hints, Role, UnusedHint } from "./frame.js";
import type { UsableColumn } from "./time/time-axis.js";

function whyNot({ name, usable }: UsableColumn, role: Role): string | undefined {
  const { kind } = usable.column;
  if (kind === "Other" && role !== "text") return `${name} holds nested or binary values, which are not analysed.`;
  if (role === "measure" && usable.text) return `${name} holds text, and a measure needs numbers.`;
  if (role === "flag" && usable.distinct > 2) return `${name} has ${usable.distinct} values, and a flag has two.`;
  if (role === "row-number" && usable.text) return `${name} holds text, and a row number is a number.`;
  return undefined;
}

/** The roles that the user gave, by position, and those that their columns cannot play. */
export function hintedRoles(
  columns: readonly UsableColumn[],
  { roles = {} }: Hints,
): { roles: Map<number, Role>; unusedHints: UnusedHint[] } {
  const byName = new Map(Object.entries(roles));
  const [usable, unusedHints]: [Map<number, Role>, UnusedHint[]] = [new Map(), []];
  for (const column of columns) {
    const role = byName.get(column.name);
    if (!role) continue;
    const reason = whyNot(column, role);
    if (reason) unusedHints.push({ hint: `hints.roles.${column.name}`, reason });
    else usable.set(column.position, role);
  }
  return { roles: usable, unusedHints };
}
