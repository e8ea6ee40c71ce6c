// Which cells of text columns are missing.
import type { Bitmap, TextChunk } from "../../column/chunk.js";
import { type TextColumn, textColumn } from "../../column/kernel-column.js";
import { rowCountOf, type StrCol } from "../../column/typed-col.js";
import { defineKernel } from "../../pool/kernel.js";
import type { Runner } from "../../pool/runner.js";

interface NaSurvey {
  naRows: Uint32Array;
  others: number;
  codes: number;
  answers: number;
}

const surveyNa = defineKernel<TextColumn, NaSurvey>("survey_na");
const blankSpellings = defineKernel<{ chunk: TextChunk; spellings: string[] }, Bitmap | undefined>("blank_spellings");

/** A list of codes may have a few odd entries. */
const LEAST_CODE_SHARE = 0.9;

const isCodeList = ({ others, codes, answers }: NaSurvey): boolean =>
  codes >= others * LEAST_CODE_SHARE && codes > answers;

function includesAll(ascending: Uint32Array, wanted: Uint32Array): boolean {
  let position = 0;
  return wanted.every((row) => {
    position = ascending.indexOf(row, position) + 1;
    return position > 0;
  });
}

/**
 * For text columns that hold `NA`, whether it is a value in each: a code among codes, as for Namibia or North America.
 * It is not if the same rows have `NA` in ordinary text too.
 */
export async function whereNaIsCode(columns: readonly StrCol[], runner: Runner): Promise<boolean[]> {
  const surveys = await Promise.all(columns.map((column) => runner.run(surveyNa, textColumn(column))));
  const ordinary = surveys.filter((survey) => !isCodeList(survey));
  return surveys.map((survey, position) => {
    // A column that is mostly NA would cover any few rows by chance.
    const isTelling = ({ naRows }: NaSurvey): boolean =>
      naRows.length === survey.naRows.length || naRows.length * 2 <= rowCountOf(columns[position]);
    return (
      isCodeList(survey) && !ordinary.some((other) => isTelling(other) && includesAll(other.naRows, survey.naRows))
    );
  });
}

export async function withMissing(column: StrCol, spellings: string[], runner: Runner): Promise<StrCol> {
  if (spellings.length === 0) return column;
  const blanked = async (chunk: TextChunk): Promise<TextChunk> => ({
    ...chunk,
    validity: await runner.run(blankSpellings, { chunk, spellings }),
  });
  return { ...column, chunks: await Promise.all(column.chunks.map(blanked)) };
}
