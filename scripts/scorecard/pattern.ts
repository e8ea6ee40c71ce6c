/** A column's name, or its position from 1 where the file gives it no name that can be trusted. */
export type ColumnRef = string | number;

/** Describes a finding by what it says, not by its wording or the names of its evidence fields. */
export interface Pattern {
  kinds: string[];
  /** The finding names all of these. */
  columns: ColumnRef[];
  /** It names no column but `columns` and these. */
  only?: ColumnRef[];
  /** Each appears in its evidence: a whole number exactly, a fraction to the digits given, a text as a prefix. */
  values?: (number | string)[];
}

/** A finding of one of `kinds` ("shift|spike") that names at least `columns`. */
export function about(kinds: string, columns: ColumnRef[], ...values: (number | string)[]): Pattern {
  return { kinds: kinds.split("|"), columns, values };
}

/** A finding of one of `kinds` that names `columns` and no others. */
export function exactly(kinds: string, columns: ColumnRef[], ...values: (number | string)[]): Pattern {
  return { ...about(kinds, columns, ...values), only: [] };
}

/** A finding of one of `kinds` that names nothing outside `columns`. */
export function among(kinds: string, columns: ColumnRef[]): Pattern {
  return { ...about(kinds, []), only: columns };
}
