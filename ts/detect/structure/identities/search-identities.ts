// Fits on a few rows propose relations; the shortest are verified on the sample until they span the rest; those are
// recounted on all rows.
import { byContent, type FrameColumn } from "../../../frame/frame.js";
import type { Runner } from "../../../pool/runner.js";
import type { PassContext } from "../../detector.js";
import { sampleBasis } from "../../evidence.js";
import { groupBy } from "../../group-by.js";
import { isMeasure } from "../column-order.js";
import { searchRecodings } from "../dependencies/search-recodings.js";
import { usableIndexes } from "../indexes.js";
import { beyond } from "../pass-coverage.js";
import { countIdentities } from "../recount/count-identities.js";
import { follows, mutualRules, type Rule } from "../rules.js";
import { FEWEST_ROWS } from "./blocks.js";
import { proposeChanges } from "./changes.js";
import { placesOf } from "./precision.js";
import { proposeProducts } from "./products.js";
import { columnsOf, isLinear, looksBack, type Relation } from "./relation.js";
import { naturalFirst } from "./solve.js";
import { Span, sizeOf, withShorterForms } from "./sparsest.js";
import { proposeSums } from "./sums.js";
import { suspects } from "./suspects.js";
import { holds, type Tested, verify } from "./verify.js";

export interface FoundIdentity extends Tested {
  relation: Relation;
}

const MOST_COLUMNS = 256;
/** Each costs a pass over all rows. */
const MOST_RECOUNTS = 40;

/** Of two columns that would serve equally, a formula should use the one that was measured. */
const plainestFirst = (a: FrameColumn, b: FrameColumn): number =>
  Number(isMeasure(b)) - Number(isMeasure(a)) || placesOf(a) - placesOf(b) || byContent(a, b);

async function chooseColumns(context: PassContext) {
  const { copies } = await context.once(searchRecodings);
  const twins = new Set(copies.flatMap(({ column, identical }) => (identical ? [column] : [])));
  const all = context.frame.columns
    .filter((column) => column.usable.distinct > 1 && (column.usable.numbers?.finite ?? 0) >= FEWEST_ROWS)
    // A formula for the row number only says how the table is laid out.
    .filter((column) => !twins.has(column) && column.role !== "row-number")
    .sort(plainestFirst);
  if (all.length <= MOST_COLUMNS) return { columns: all, columnCount: all.length };
  const likely = await suspects(all, context.runner);
  const columns = [...likely, ...all.filter((column) => !likely.has(column))].slice(0, MOST_COLUMNS);
  return { columns, columnCount: all.length };
}

/** Fewer columns first, then fewer terms, and sums before anything else. */
const complexityOf = (relation: Relation): number =>
  100 * columnsOf(relation).length + 2 * sizeOf(relation) + (isLinear(relation) ? 0 : 1);

/** A basis of the relations that hold in the sample, of the simplest ones that there are. */
async function basisOf(relations: Relation[], columnCount: number, context: PassContext): Promise<FoundIdentity[]> {
  const basis: FoundIdentity[] = [];
  const span = new Span();
  const [rules, changeRules]: Rule[][] = [[], []];
  const isNew = (relation: Relation): boolean =>
    !span.has(relation) &&
    !mutualRules(columnsOf(relation)).some((rule) =>
      follows(rule, looksBack(relation) ? [...rules, ...changeRules] : rules),
    );
  const batches = groupBy(relations, complexityOf).sort(([a], [b]) => complexityOf(a) - complexityOf(b));
  for (const batch of batches) {
    const checks = batch.filter(isNew).map(async (relation) => {
      const tested = await verify(relation, columnCount, context);
      return tested ? [{ ...tested, relation }] : [];
    });
    const verified = (await Promise.all(checks)).flat();
    for (const found of verified.sort((a, b) => a.tolerance - b.tolerance || naturalFirst(a, b))) {
      if (!isNew(found.relation)) continue;
      basis.push(found);
      span.add(found.relation);
      (looksBack(found.relation) ? changeRules : rules).push(...mutualRules(found.columns));
    }
  }
  return basis;
}

/** With the tally of all rows. */
export async function recounted(found: FoundIdentity, runner: Runner): Promise<FoundIdentity> {
  const { columns, terms, divisor, tolerance, relativeTolerance } = found;
  const identity = { target: columns.length - 1, terms, divisor, tolerance, relativeTolerance };
  const [tally] = await countIdentities(usableIndexes(columns), [identity], runner);
  return { ...found, tally };
}

/** Ask for it through `context.once`. */
export async function searchIdentities(context: PassContext) {
  const { columns, columnCount } = await chooseColumns(context);
  const [sums, products, changes] = await Promise.all([
    proposeSums(columns, context.runner),
    proposeProducts(columns, context.runner),
    proposeChanges(columns, context),
  ]);
  const relations = withShorterForms([...sums, ...products, ...changes]);
  const basis = await basisOf(relations, columnCount, context);
  const best = basis.slice(0, MOST_RECOUNTS);
  const isCounted = sampleBasis(context.frame) === "exact";
  const counted = isCounted ? best : await Promise.all(best.map((found) => recounted(found, context.runner)));
  const found = counted.filter((identity) => holds(identity, columnCount));
  return {
    /** Those that hold within a row. */
    identities: found.filter(({ relation }) => !looksBack(relation)),
    changes: found.filter(({ relation }) => looksBack(relation)),
    counts: {
      columnsTried: columnCount,
      formulasTried: relations.length,
      columnsLeftOut: beyond(columnCount, MOST_COLUMNS),
      recountsLeftOut: beyond(basis.length, MOST_RECOUNTS),
    },
  };
}
