import type { FrameColumn } from "../../frame/frame.js";
import type { ColumnIndex } from "../../index/column-index.js";

export const rawIndexes = (columns: readonly FrameColumn[]): ColumnIndex[] => columns.map(({ raw }) => raw);

export const usableIndexes = (columns: readonly FrameColumn[]): ColumnIndex[] => columns.map(({ usable }) => usable);
