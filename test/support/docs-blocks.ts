import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/build/root.js";

/** The code blocks of one language on a page of the docs, or in one of its sections. */
export function docsBlocks(page, language, heading?) {
  const text = readFileSync(join(root, page), "utf8");
  const part = heading ? text.split(/^## /m).find((section) => section.startsWith(`${heading}\n`)) : text;
  return Array.from(part.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms")), ([, code]) => code);
}
