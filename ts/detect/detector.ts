// The interface of every detector, built in or a user's own. One detector is one kind of finding and one pass.
import type { Frame, FrameColumn } from "../frame/frame.js";
import type { Runner } from "../pool/runner.js";
import type { Chart } from "./chart.js";
import type { Associations, Coverage, Evidence, FindingOf, Severity, Statement } from "./finding.js";

export const BUDGETS = ["quick", "standard", "deep"] as const;

export type Budget = (typeof BUDGETS)[number];

/** A finding before it is worded and ranked. */
export interface Draft<Details = object> {
  /** Inputs first, the dependent column last. */
  columns: readonly FrameColumn[];
  /** Tells apart findings of one kind on the same columns. It goes into the id only, so it may hold a cell. */
  subject?: string;
  severity: Severity;
  /**
   * Its consequence, on one scale for every kind. 90 to 100: the file is damaged, or the target leaks. 65 to 90: values
   * are wrong. 60 to 80: what a row is, and what is computed. 40 to 60: what fixes what, and how time shapes it.
   * 20 to 50: what moves together. Under 20: true, but rarely worth a look.
   */
  score: number;
  basis: "exact" | "sampled";
  /** Plain JSON data. */
  evidence: Evidence & Details;
  /** Called only if the finding makes the report. */
  chart?(): Chart | undefined | Promise<Chart | undefined>;
}

export interface PassResult<Details = object> {
  findings: Draft<Details>[];
  /** `exact` if left out. */
  coverage?: Omit<Coverage, "pass">;
  associations?: Associations;
}

export interface PassContext {
  readonly frame: Frame;
  readonly budget: Budget;
  readonly target?: FrameColumn;
  readonly runner: Runner;
  /** What a detector in this one's `needs` found. */
  found<Details>(detector: Detector<string, Details>): readonly Draft<Details>[];
  /** Runs a search once per profile, however many detectors ask for it. */
  once<Result>(search: (context: PassContext) => Result): Result;
}

/** A stored finding, with its columns looked up in the table again. */
export interface RowsRequest<Details> {
  columns: readonly FrameColumn[];
  evidence: Evidence & Details;
  frame: Frame;
  runner: Runner;
}

export interface Detector<Kind extends string = string, Details = object> {
  readonly id: Kind;
  /** One line, for the table of kinds. */
  readonly summary: string;
  /** The smallest budget that runs it. `on-request` runs only when `detectors` names it. */
  readonly budget: Budget | "on-request";
  readonly needsTarget?: boolean;
  /** These run first, even where `detectors` leaves them out. */
  readonly needs?: readonly Detector[];
  /**
   * Keys, at any depth of the evidence, that hold cells or give one away, such as a minimum or a date. Type them `Cell`
   * or `Cell[]`: `redact` overwrites them with a marker before `claim` is called.
   */
  readonly cellFields?: readonly string[];
  run(context: PassContext): PassResult<Details> | Promise<PassResult<Details>>;
  /** One plain sentence with its numbers. It names no row: renderers add the file's lines. */
  claim(statement: Statement<Details>): string;
  /** Every row that shows the finding, ascending. By default, those where its columns are present and it holds. */
  rows?(request: RowsRequest<Details>): Promise<ArrayLike<number>>;
  /** Every row that breaks it, ascending. */
  exceptions?(request: RowsRequest<Details>): Promise<ArrayLike<number>>;
}

/** Gives a detector its types. Declare the evidence by the return type of `run` or the parameter of `claim`. */
export const defineDetector = <const Kind extends string, Details = object>(
  detector: Detector<Kind, Details>,
): Detector<Kind, Details> => detector;

export type FindingFrom<Some> = Some extends Detector<infer Kind, infer Details> ? FindingOf<Kind, Details> : never;

export const notApplicable = (reason: string): PassResult<never> => ({
  findings: [],
  coverage: { status: "not-applicable", reason },
});
