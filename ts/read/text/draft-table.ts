import { TabsightError } from "../../errors/tabsight-error.js";
import { assertWithin, type Limits } from "../limits.js";
import type { ReadRequest } from "../raw-table.js";
import type { ReadOptions } from "../read-options.js";
import { declaredType } from "./column-plan.js";
import { FLOATS, firstReading, type Part, type Plan, Reading, Trait } from "./readings.js";

export interface DraftColumn {
  readonly name: string;
  readonly firstPlan: Plan;
  /** The first plan, less the readings that some block has ruled out. */
  plan: Plan;
  /** By block. A block that lacks the column leaves a hole. */
  readonly parts: (Part | undefined)[];
}

export interface DraftBlock {
  rowCount: number;
  /** Converts the block again, with a plan for each column, and gives a part for each that has readings. */
  reread(plans: readonly Plan[]): Promise<readonly (Part | undefined)[]>;
  /** Names a row of the block for a person, as in "line 7". */
  placeOf(row: number): string;
}

const LONGEST_QUOTED = 60;

/**
 * Columns whose blocks were typed apart. A block only ever rules readings out, so the outcome is the first reading that
 * fits every cell, however the rows were cut.
 */
export class DraftTable {
  readonly columns: DraftColumn[] = [];
  readonly blocks: DraftBlock[] = [];
  readonly read: ReadOptions;
  readonly #redact: boolean;
  rowCount = 0;

  constructor({ read, redact = false }: ReadRequest) {
    this.read = read;
    this.#redact = redact;
  }

  get plans(): Plan[] {
    return this.columns.map(({ plan }) => plan);
  }

  addColumn(name: string, plan: Plan): void {
    this.columns.push({ name, firstPlan: plan, plan, parts: [] });
  }

  addBlock(block: DraftBlock, parts: readonly (Part | undefined)[]): void {
    const position = this.blocks.push(block) - 1;
    this.rowCount += block.rowCount;
    for (const [column, part] of parts.entries()) if (part) this.#take(this.columns[column], position, part);
  }

  /** Every cell takes a byte at least, even one that the file leaves out. */
  assertWithin(limits: Required<Limits>, columnCount: number): void {
    assertWithin(limits, "maxRows", this.rowCount);
    assertWithin(limits, "maxBytes", this.rowCount * columnCount);
  }

  /** Has a part made again. */
  discard(column: number, block: number): void {
    const { parts } = this.columns[column];
    parts[block] = { ...(parts[block] as Part), reading: 0 };
  }

  /** Leaves a column only these readings. If none remains, reading it again finds the cell to blame. */
  restrict(column: DraftColumn, allowed: number): void {
    const { plan, firstPlan } = column;
    const readings = plan.readings & allowed || firstPlan.readings & allowed;
    column.plan = { ...plan, readings, scale: firstReading(readings) === firstReading(plan.readings) ? plan.scale : 0 };
  }

  /** Reads blocks again until every part follows its column's plan. */
  async agree(): Promise<void> {
    for (let isAgreed = false; !isAgreed; ) {
      const due = this.blocks.map((_, block) => this.columns.map(({ plan, parts }) => !follows(parts[block], plan)));
      const results = await Promise.all(
        this.blocks.map(({ reread }, block) =>
          due[block].includes(true)
            ? reread(this.plans.map((plan, column) => (due[block][column] ? plan : { ...plan, readings: 0 })))
            : undefined,
        ),
      );
      for (const [block, parts] of results.entries()) {
        for (const [column, part] of parts?.entries() ?? []) {
          if (part && due[block][column]) this.#take(this.columns[column], block, part);
        }
      }
      isAgreed = results.every((parts) => !parts);
    }
  }

  #take(column: DraftColumn, block: number, part: Part): void {
    if (part.rejection) throw this.#misfit(column.name, this.blocks[block], part.rejection);
    column.parts[block] = part;
    this.restrict(column, -part.reading);
    const { plan } = column;
    if (part.reading === firstReading(plan.readings) && part.scale > plan.scale) {
      column.plan = { ...plan, scale: part.scale };
    }
  }

  #misfit(name: string, block: DraftBlock, { row, text }: { row: number; text: string }): TabsightError {
    const quoted = JSON.stringify(text.length > LONGEST_QUOTED ? `${text.slice(0, LONGEST_QUOTED)}…` : text);
    const value = this.#redact ? "something else" : quoted;
    const message =
      `Column ${JSON.stringify(name)} is declared as ${declaredType(this.read, name)}, but ${block.placeOf(row)} ` +
      `holds ${value}. Change its entry in \`read.types\`, or list the value in \`read.missing\`.`;
    return new TabsightError("MALFORMED_FILE", message, { option: "read.types" });
  }
}

function follows(part: Part | undefined, { readings, scale }: Plan): boolean {
  const reading = firstReading(readings);
  if (!part) return true;
  if (part.reading === reading) return part.scale === scale;
  if (part.reading === Reading.Empty) return reading !== Reading.Text || !(part.traits & Trait.Blanked);
  return part.reading === Reading.Integer && (reading & FLOATS) !== 0 && !(part.traits & Trait.Huge);
}
