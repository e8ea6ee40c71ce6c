import type { Dataset } from "../dataset/dataset.js";
import { base64Of } from "../dataset/dataset-shape.js";
import { clearShapeCache } from "../dataset/open-dataset.js";
import { problemText } from "../detect/dataset-files.js";
import { countOf, showCount } from "../detect/wording.js";
import { type Command, usageError } from "./command.js";
import { jsonText } from "./json-file.js";
import { DATASET_FLAGS, datasetOf } from "./operands.js";
import { outputFlags, outputOf } from "./output.js";
import { SOURCE_FLAGS } from "./source-flags.js";
import { grid, type Terminal, wrap } from "./terminal/terminal.js";

const FORMATS = ["text", "json"] as const;

function shapeText({ rowCount, columns, shape, problems, footersRead }: Dataset, terminal: Terminal): string {
  const { bold, dim, yellow } = terminal.colors;
  const bytes = shape.files.reduce((sum, { size }) => sum + size, 0);
  const files = `${countOf(shape.files.length, "file")} (${showCount(bytes)} bytes)`;
  const cells = [
    { title: "column", cells: columns.map(({ name }) => name), mostWidth: terminal.width - 16 },
    { title: "type", cells: columns.map(({ type }) => type) },
  ];
  const lines = [
    bold(`${countOf(rowCount, "row")} and ${countOf(columns.length, "column")} in ${files}`),
    "",
    ...problems.flatMap((problem) => [...wrap(problemText(problem), terminal.width).map((line) => yellow(line)), ""]),
    ...grid(cells, terminal),
    "",
    dim(`${countOf(shape.schemas.length, "schema")}; ${countOf(footersRead, "footer")} read, the rest from the cache.`),
  ];
  return `${lines.join("\n")}\n`;
}

export const command: Command = {
  usage: "tabsight shape FOLDER|GLOB|s3://PREFIX|FILE… [flags]",
  summary: "The rows and columns of many files as one table, from their footers.",
  flags: {
    ...outputFlags(FORMATS),
    "clear-cache": { help: "empty the shape cache first" },
    ...DATASET_FLAGS,
    ...SOURCE_FLAGS,
  },
  async run(operands, given) {
    if (given.has("clear-cache")) await clearShapeCache({ cacheDir: given.text("cache-dir") });
    if (operands.length === 0 && given.has("clear-cache")) return;
    if (operands.length === 0) throw usageError("Name a folder, a quoted glob, an s3:// prefix or some files.");
    const output = outputOf(given, FORMATS, operands);
    const dataset = await datasetOf(operands, given);
    const shape = { ...dataset.shape, schemas: dataset.shape.schemas.map(base64Of) };
    await output.write(
      output.format === "json" ? jsonText({ ...dataset, shape }) : shapeText(dataset, output.terminal),
    );
  },
};
