// What the element does with more than one file. It is loaded when there is such a drop.
import { compare } from "../../compare/compare.js";
import { profileMany } from "../../many/profile-many.js";
import type { ProfileOptions } from "../../profile/profile-options.js";
import { uniqueNames } from "../../read/unique-names.js";
import { stemOf } from "../parts/save-file.js";
import type { Result } from "../results/result.js";
import type { Arrangement } from "./file-group.js";

export function examineFiles(
  files: File[],
  arrangement: Arrangement | undefined,
  options: ProfileOptions,
): Promise<Result> {
  if (arrangement === "related") {
    const names = uniqueNames(files.map(({ name }) => stemOf(name)));
    return profileMany(Object.fromEntries(files.map((file, position) => [names[position], file])), options);
  }
  const { target, detectors, ...shared } = options;
  const [before, after] = arrangement === "versions" ? files : files.toReversed();
  return compare(before, after, shared);
}
