import { examplesWhere } from "../../detect/values/rows-where.js";
import { countOf } from "../../detect/wording.js";
import type { Frame, FrameColumn } from "../../frame/frame.js";
import { whereMissing, wherePresent } from "../../index/select-rows.js";
import type { Candidate } from "../../report/rank-findings.js";
import { type Both, mapBoth } from "../both.js";
import { type ChangeContext, defineChange, plainEvidence } from "../change.js";
import { type ColumnPair, familyOf } from "../column-pair.js";
import { isBeyondChance, type Share } from "../shares.js";

export interface ColumnRetypedEvidence {
  /** A type, or the source's name for one that is `other`. */
  from: string;
  to: string;
  /** The cells that alone make it text, where the rest would parse. */
  strays?: number;
}

/** A column has another type. */
export const columnRetyped = defineChange<"column-retyped", ColumnRetypedEvidence>({
  id: "column-retyped",
  claim: ({ columns: [name], evidence: { from, to, strays } }) =>
    `${name} changed type from ${from} to ${to}${strays ? `, because of ${countOf(strays, "stray cell")}` : ""}.`,
});

function typeName({ type, raw: { column } }: FrameColumn): string {
  if (column.kind === "Datetime" && column.zoned) return "datetime with a time zone";
  return column.kind === "Other" ? column.typeName : type;
}

function fractions({ raw: { levels, sample } }: FrameColumn): Share {
  const share = { count: 0, of: 0 };
  for (const [place, value] of (levels?.values ?? sample.values).entries()) {
    const rows = Number.isNaN(value) ? 0 : (levels?.counts[place] ?? 1);
    share.of += rows;
    if (!Number.isInteger(value)) share.count += rows;
  }
  return share;
}

const declaresTypes = ({ source }: Frame): boolean => source.format === "parquet" || source.format === "arrow";

export async function typeChanges(pair: ColumnPair, frames: Both<Frame>, context: ChangeContext): Promise<Candidate[]> {
  const { before, after } = pair;
  const [from, to] = [typeName(before), typeName(after)];
  const isDeclared = declaresTypes(frames.before) && declaresTypes(frames.after);
  if (from === to || (!isDeclared && (before.raw.present === 0 || after.raw.present === 0))) return [];
  // Where the reader chose the type, one fraction makes a float of an integer.
  const isNumber = familyOf(before.raw) === "number" && familyOf(after.raw) === "number";
  if (isNumber && !isDeclared && !isBeyondChance(mapBoth(pair, fractions), context.tried)) return [];

  const strays = after.strays && familyOf(after.usable) === familyOf(before.raw) ? after.strays : undefined;
  const exampleRows =
    strays && (await examplesWhere([wherePresent(after.raw), whereMissing(strays.parsed)], context.runner));
  const evidence = { ...plainEvidence(frames.after.rowCount, exampleRows), from, to, strays: strays?.count };
  const weight = isNumber ? ({ severity: "note", score: 44 } as const) : ({ severity: "problem", score: 92 } as const);
  return [columnRetyped.found({ columns: [after], basis: "exact", evidence, ...weight })];
}
