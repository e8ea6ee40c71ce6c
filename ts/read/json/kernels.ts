// The kernel of crates/json.
import { defineKernel } from "../../pool/kernel.js";
import type { BlockEdges, BlockRange } from "../text/read-in-blocks.js";
import type { Part, Plans } from "../text/readings.js";

/** Rows and lines count from the block's own start. */
export interface Block extends BlockEdges {
  rowCount: number;
  /** The line breaks passed, up to any fault. */
  lineCount: number;
  fault?: "invalid-text" | "syntax" | "not-an-object" | "too-deep" | "too-wide" | "too-sparse";
  /** The parser's words for a syntax error. */
  detail: string;
  closesArray: boolean;
  columns: { name: string; isNested: boolean; part: Part }[];
  jumps: Uint32Array;
}

export const readJsonBlock = defineKernel<
  BlockRange & {
    isArray: boolean;
    names: string[];
    nestedNames: string[];
    plans: Plans;
    mostColumns: number;
    keepsStrings: boolean;
  },
  Block
>("read_json_block", "json");
