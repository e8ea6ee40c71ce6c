// For each key: the columns that could refer to it, a glance at a few of their rows, and then a count of all.
import type { Runner } from "../pool/runner.js";
import { type Candidate, candidatesFor, MOST_ORPHAN_SHARE } from "./candidates.js";
import { chooseLinks, type Link } from "./choose-links.js";
import { countLinks, GLANCED_ROWS } from "./count-links.js";
import { keysOf, type LinkedTable } from "./keys.js";
import { isWorthCounting, supportOf } from "./support.js";

/** Orphans come in runs, so a glance may see far more than their share. */
const MOST_GLANCED_ORPHAN_SHARE = 0.6;
/** A glance is no quicker than a count of a table this short. */
const FEW_ROWS = 16 * GLANCED_ROWS;

async function linksTo(candidates: Candidate[], tried: number, runner: Runner) {
  const needsGlance = ({ child, isNamed }: Candidate): boolean => !isNamed && child.table.frame.rowCount > FEW_ROWS;
  const worthwhile = candidates.filter((candidate) => isWorthCounting(candidate, tried));
  const glances = await countLinks(worthwhile.filter(needsGlance), "glance", runner);
  const likely = glances.filter(({ rows, orphans }) => orphans <= MOST_GLANCED_ORPHAN_SHARE * rows);
  const counted = await countLinks(
    [...worthwhile.filter((candidate) => !needsGlance(candidate)), ...likely],
    "all",
    runner,
  );
  const holding = counted.flatMap((link): Link[] => {
    const support = link.rows > 0 && link.orphans <= MOST_ORPHAN_SHARE * link.rows && supportOf(link, tried);
    return support ? [{ ...link, support }] : [];
  });
  return { holding, pairsCounted: counted.length };
}

export async function searchLinks(tables: readonly LinkedTable[], runner: Runner) {
  const byTable = tables.map(keysOf);
  const keys = byTable.flatMap((own) => own.keys);
  const candidates: Candidate[][] = [];
  for (const key of keys) {
    candidates.push(candidatesFor(key, tables));
    await runner.pause();
  }
  const pairsTried = candidates.reduce((count, { length }) => count + length, 0);
  const searches = await Promise.all(candidates.map((some) => linksTo(some, pairsTried, runner)));
  const pairsCounted = searches.reduce((count, search) => count + search.pairsCounted, 0);
  return {
    links: chooseLinks(searches.flatMap(({ holding }) => holding)),
    counts: { keys: keys.length, pairsTried, pairsCounted },
    keysLeftOut: byTable.reduce((count, { leftOut }) => count + leftOut, 0),
  };
}
