/** The same thing for the first table and for the second. */
export interface Both<Each> {
  before: Each;
  after: Each;
}

export type Side = keyof Both<unknown>;

export const mapBoth = <Each, Result>(both: Both<Each>, map: (each: Each, side: Side) => Result): Both<Result> => ({
  before: map(both.before, "before"),
  after: map(both.after, "after"),
});

export async function awaitBoth<Each>(both: Both<Promise<Each>>): Promise<Both<Each>> {
  const [before, after] = await Promise.all([both.before, both.after]);
  return { before, after };
}
