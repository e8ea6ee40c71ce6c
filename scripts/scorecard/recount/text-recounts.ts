import { sum } from "d3-array";
import type { Cell } from "../tables/table.js";
import type { Recounts } from "./recounted.js";
import { countOf, presentIn } from "./sheet.js";

const PERSONAL_DATA: Record<string, RegExp> = {
  email: /[^\s@]+@[^\s@]+\.\p{L}{2,}/u,
  phone: /^\+?(?:[ ().-]*\d){7,15}$/,
  "ip-address": /\b\d{1,3}(\.\d{1,3}){3}\b/,
  "social-security": /\b\d{3}-\d\d-\d{4}\b/,
};

/** A format such as `YYYY-9-9` or `a 9` as an expression that a whole cell must match. */
function expressionOf(format: string): RegExp {
  const parts: Record<string, string> = { YYYY: "\\d{4}", "9": "\\d+(?:[.,]\\d+)*", a: "\\p{L}+", x: "[\\p{L}\\d]+" };
  const source = format.replace(/YYYY|./g, (part) => parts[part] ?? `\\u{${part.codePointAt(0)?.toString(16)}}`);
  return new RegExp(`^${source}$`, "u");
}

const matching = (cells: Cell[], expression: RegExp): number =>
  presentIn(cells).filter((cell) => expression.test(String(cell))).length;

export const TEXT_RECOUNTS: Recounts = {
  "spelling-variants"({ columns: [name], evidence: { groups, labels } }, sheet) {
    const cells = presentIn(sheet.cells(name));
    const counted = groups.map(({ spellings }) => ({ counts: spellings.map((spelling) => countOf(cells, spelling)) }));
    const exceptions = labels === groups.length ? sum(counted.flatMap(({ counts }) => counts.slice(1))) : undefined;
    return { rows: cells.length, groups: counted, exceptions };
  },

  "mixed-formats"({ columns: [name], evidence: { formats } }, sheet) {
    const kept = sheet.cells(name);
    const cells = sheet.raw(name).filter((_, row) => kept[row] !== null);
    const counts = formats.map(({ format }) => matching(cells, expressionOf(format)));
    return { rows: cells.length, formats: counts.map((count) => ({ count })), exceptions: sum(counts.slice(1)) };
  },

  "personal-data"({ columns, evidence: { type } }, sheet) {
    const cells = columns.flatMap((name) => presentIn(sheet.raw(name)));
    return PERSONAL_DATA[type] && { rows: cells.length, count: matching(cells, PERSONAL_DATA[type]) };
  },

  "malformed-rows"(_, { fileText, report }) {
    if (fileText === undefined) return undefined;
    const lines = fileText
      .replace(/"[^"]*"/g, "")
      .split(/\r?\n/)
      .filter(Boolean);
    const [expectedFields, ...fields] = lines.map((line) => line.split(report.source.read.delimiter ?? ",").length);
    const short = fields.filter((count) => count < expectedFields).length;
    const long = fields.filter((count) => count > expectedFields).length;
    return { rows: fields.length, expectedFields, short, long, exceptions: short + long };
  },
};
