import type { Finding } from "../../../ts/index.js";
import type { Sheet } from "./sheet.js";

export type Kind = Finding["kind"];

export type FindingOfKind<Some extends Kind> = Extract<Finding, { kind: Some }>;

type Loosely<Value> = Value extends object ? { [Key in keyof Value]?: Loosely<Value[Key]> } : Value;

/** What a naive count gives for a finding. */
export type Recounted<Some extends Kind> = Loosely<FindingOfKind<Some>["evidence"]> & {
  /** Other things that the claim asserts, and whether each is so. */
  asserts?: Record<string, boolean>;
  /** The rows from which its examples must come. */
  examplesFrom?: number[];
};

/** One naive count per kind. It gives undefined for a form of the kind that it does not know. */
export type Recounts = {
  [Some in Kind]?: (finding: FindingOfKind<Some>, sheet: Sheet) => Recounted<Some> | undefined;
};
