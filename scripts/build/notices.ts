// The licences of other people's code that ends up inside the package.
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { root } from "./root.js";
import { toolOutput } from "./toolchain.js";

interface Library {
  name: string;
  version: string;
  license: string;
  folder: string;
}

/** Each distinct text stands once, under the libraries that share it. */
function noticesOf(place: string, libraries: Library[]): string {
  const usersOfText = new Map<string, string[]>();
  for (const { name, version, license, folder } of libraries.toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
    const files = readdirSync(folder).filter(
      (file) => /^(licen[cs]e|copying|notice)/i.test(file) && statSync(join(folder, file)).isFile(),
    );
    const texts = files.sort().map((file) => readFileSync(join(folder, file), "utf8").replaceAll("\r", "").trim());
    for (const text of texts.length > 0 ? texts : [`Licensed under ${license}.`]) {
      usersOfText.set(text, [...(usersOfText.get(text) ?? []), `${name} ${version}`]);
    }
  }
  const sections = Array.from(
    usersOfText,
    ([text, users]) => `## ${users.join(", ")}\n\n\`\`\`\`\n${text}\n\`\`\`\`\n`,
  );
  return `# Licences of the libraries inside ${place}\n\n${sections.join("\n")}`;
}

export function writeCrateNotices(modules: string[]): void {
  const target = "wasm32-unknown-unknown";
  const roots = modules.flatMap((module) => ["--package", `tabsight-wasm-${module}`]);
  const tree = toolOutput("cargo", [
    "tree",
    ...roots,
    "--target",
    target,
    "--edges",
    "normal,no-proc-macro",
    "--prefix",
    "none",
  ]);
  const linked = new Set(tree.split("\n").map((line) => line.split(" ", 2).join(" ")));
  const { packages } = JSON.parse(
    toolOutput("cargo", ["metadata", "--format-version", "1", "--filter-platform", target]),
  );
  const crates = (packages as (Library & { source: string | null; manifest_path: string })[])
    .filter(({ name, version, source }) => source && linked.has(`${name} v${version}`))
    .map((crate) => ({ ...crate, folder: dirname(crate.manifest_path) }));
  writeFileSync(join(root, "wasm/NOTICES.md"), noticesOf("these modules", crates));
}

export function writeBundleNotices(files: string[]): void {
  const folders = new Set(files.flatMap((path) => path.match(/^.*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/) ?? []));
  const libraries = Array.from(folders, (folder) => ({
    ...JSON.parse(readFileSync(join(folder, "package.json"), "utf8")),
    folder,
  }));
  writeFileSync(join(root, "dist/NOTICES.md"), noticesOf("these bundles", libraries));
}
