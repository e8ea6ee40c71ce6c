import { TabsightError } from "../../errors/tabsight-error.js";

export const damagedParquet = (cause: string): TabsightError =>
  new TabsightError("MALFORMED_FILE", `The Parquet file is cut off or damaged: ${cause}. Copy or write it again.`);

export const encryptedParquet = (): TabsightError =>
  new TabsightError(
    "ENCRYPTED",
    "The Parquet file is encrypted. Decrypt it first with the program that holds its keys.",
  );

/** Words a kernel's failure for the user. The `parquet` crate panics on some damage, which arrives as `INTERNAL`. */
export function parquetFailure(error: TabsightError, place: string): TabsightError {
  if (error.code === "ENCRYPTED") return encryptedParquet();
  if (error.code === "INTERNAL") return damagedParquet(`${place} cannot be decoded`);
  if (error.code !== "MALFORMED_FILE") return error;
  const cause = error.message.replace(/^((Arrow|External|EOF|Parquet( argument)? error): )+/, "");
  return damagedParquet(`${place} cannot be decoded (${cause})`);
}
