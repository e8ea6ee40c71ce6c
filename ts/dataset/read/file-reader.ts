import { sumOf } from "../../detect/stats/sum-of.js";
import { byteWeight } from "../../pool/blocks.js";
import type { DatasetProblem } from "../../read/dataset-problem.js";
import { assertWithin } from "../../read/limits.js";
import type { ReadRequest } from "../../read/raw-table.js";
import type { ReadOptions } from "../../read/read-options.js";
import type { StoredShape } from "../dataset-shape.js";
import { type InTurn, inTurns } from "../in-turns.js";
import { layoutOptions } from "../layout-options.js";
import type { ListedFile } from "../list/listed-file.js";
import type { Partition } from "../partitions.js";
import { FILES_AT_ONCE } from "./parquet-or-whole.js";
import { type FileTable, readFile, readRun } from "./read-file.js";
import { runsOf } from "./small-files.js";

/** What opening a dataset settled. */
export interface DatasetPlan {
  shape: StoredShape;
  files: ListedFile[];
  partitions: Partition[];
  leftOut: DatasetProblem[];
  wanted?: string[];
  read: ReadOptions;
}

/** Large files are read a few at a time, since each keeps every worker busy and holds its bytes meanwhile. */
const BYTES_AT_ONCE = 2 ** 28;

/** Reads a dataset's files a few at a time, and keeps what they hold together within the limits. */
export class FileReader {
  readonly #plan: DatasetPlan;
  readonly #request: ReadRequest;
  readonly #wanted?: Set<string>;
  readonly #runs: number[][];
  readonly #inTurn: InTurn;
  readonly #firstFiles = new WeakMap<FileTable, number>();
  /** The bytes of each table that is held, under the position of its first file. */
  readonly #weights = new Map<number, number>();
  #heldBytes = 0;

  constructor(plan: DatasetPlan, request: ReadRequest) {
    const { files, shape, partitions, wanted } = plan;
    const bytes = sumOf(files.map(({ size }) => size));
    assertWithin(request.limits, "maxRows", sumOf(shape.files.map(({ rowCount }) => rowCount)));
    if (!wanted) assertWithin(request.limits, "maxBytes", bytes);
    request.runner.expect(bytes);
    this.#plan = plan;
    this.#request = request;
    this.#wanted = wanted && new Set(wanted);
    this.#runs = runsOf(shape.files, partitions);
    const fitting = Math.floor((BYTES_AT_ONCE * this.#runs.length) / bytes);
    this.#inTurn = inTurns(Math.min(FILES_AT_ONCE, Math.max(2, fitting)));
  }

  /** In scan order. */
  async readAll(onFraction: ReadRequest["onFraction"]): Promise<FileTable[]> {
    let doneCount = 0;
    const reading = this.#runs.map(async (run) => {
      const together = run.length > 1 && (await this.#readTogether(run));
      const tables = together ? [together] : await Promise.all(run.map((file) => this.#readAlone(file, {})));
      doneCount += run.length;
      onFraction(doneCount / this.#plan.files.length);
      return tables;
    });
    return (await Promise.all(reading)).flat();
  }

  /** A text file's table under the call's options with these changes. */
  readAgain(table: FileTable, changes: ReadOptions): Promise<FileTable> {
    return this.#readAlone(this.#firstFiles.get(table) as number, changes);
  }

  /** Nothing on a failure, so that the files are read alone and the error names the one at fault. */
  async #readTogether(run: number[]): Promise<FileTable | undefined> {
    const files = run.map((file) => this.#plan.files[file]);
    const table = await this.#inTurn(() => readRun(files, this.#wanted, this.#request)).catch(() => undefined);
    return table && this.#held(table, run[0]);
  }

  async #readAlone(file: number, changes: ReadOptions): Promise<FileTable> {
    const { files, shape, read: opened } = this.#plan;
    const { read } = this.#request;
    const areNamesKnown = JSON.stringify(layoutOptions(read)) === JSON.stringify(layoutOptions(opened));
    const names = areNamesKnown ? shape.schemas[shape.files[file].schema].columns.map(({ name }) => name) : undefined;
    const types = changes.types ? { ...read.types, ...changes.types } : read.types;
    const request = { ...this.#request, read: { ...read, ...changes, types } };
    return this.#held(await this.#inTurn(() => readFile(files[file], names, this.#wanted, request)), file);
  }

  #held(table: FileTable, firstFile: number): FileTable {
    const weight = byteWeight([...table.columns.values()].map(({ typed }) => typed.chunks));
    this.#heldBytes += weight - (this.#weights.get(firstFile) ?? 0);
    this.#weights.set(firstFile, weight);
    this.#firstFiles.set(table, firstFile);
    assertWithin(this.#request.limits, "maxBytes", this.#heldBytes);
    return table;
  }
}
