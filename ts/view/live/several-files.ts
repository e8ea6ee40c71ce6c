// What the element does with more than one file. It is loaded when there is such a drop.
import { profileMany } from "../../many/profile-many.js";
import type { ProfileOptions } from "../../profile/profile-options.js";
import { uniqueNames } from "../../read/unique-names.js";
import { stemOf } from "../parts/save-file.js";
import type { Result } from "../results/result.js";

export function relateFiles(files: File[], options: ProfileOptions): Promise<Result> {
  const names = uniqueNames(files.map(({ name }) => stemOf(name)));
  return profileMany(Object.fromEntries(files.map((file, position) => [names[position], file])), options);
}
