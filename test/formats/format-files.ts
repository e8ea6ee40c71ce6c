import { readdirSync } from "node:fs";
import { sharedPath } from "../support/shared-data.js";

const filesIn = (folder, ending) =>
  readdirSync(sharedPath(folder), { recursive: true })
    .filter((file) => file.endsWith(ending))
    .map((file) => file.slice(0, -ending.length))
    .map((name) => ({ name, stem: sharedPath(`${folder}/${name}`) }));

export function integrationCases() {
  const all = filesIn("formats/arrow-integration", ".stream");
  const bigEndian = all.filter(({ name }) => name.includes("bigendian"));
  const undecodable = all.filter(({ name }) => /list_view|run_end/.test(name));
  return { bigEndian, undecodable, readable: all.filter((one) => ![...bigEndian, ...undecodable].includes(one)) };
}

export const parquetFiles = () =>
  filesIn("formats/parquet-testing", ".parquet").map(({ name, stem }) => [name, `${stem}.parquet`]);
