"""The same cleaning as a plain Polars script, which knows the columns' types and keeps no audit."""

from typing import Any

import polars as pl
from dirty_orders import BOOLEAN, DATE, FLOATS, INTEGERS, SPELLINGS, snake_case
from timing import report_timings


def fill(name: str) -> pl.Expr:
    column = pl.col(name)
    return column.fill_null(column.median() if name in INTEGERS + FLOATS else column.drop_nulls().mode().min())


def clip(name: str) -> pl.Expr:
    first, third = (pl.col(name).quantile(share, "linear") for share in (0.25, 0.75))
    lower, upper = first - 1.5 * (third - first), third + 1.5 * (third - first)
    return pl.col(name).clip(*((lower.floor(), upper.ceil()) if name in INTEGERS else (lower, upper)))


def clean(path: str, options: dict[str, Any], saveAs: str | None = None) -> None:
    frame = pl.read_csv(path, infer_schema=False)
    if options["trim"]:
        frame = frame.select(pl.all().str.strip_chars())
    if options["missingValues"]:
        frame = frame.select(pl.when(~pl.all().str.to_lowercase().is_in(SPELLINGS)).then(pl.all()))
    if options["dropEmptyColumns"]:
        frame = frame.select(column.name for column in frame if column.null_count() < frame.height)
    if options["dropEmptyRows"]:
        frame = frame.filter(~pl.all_horizontal(pl.all().is_null()))
    if options["cast"]:
        frame = frame.with_columns(
            pl.col(INTEGERS).cast(pl.Int64),
            pl.col(FLOATS).str.strip_prefix("$").str.replace_all(",", "", literal=True).cast(pl.Float64),
            pl.col(DATE).str.to_date("%Y-%m-%d"),
            pl.col(BOOLEAN).str.to_lowercase() == "yes",
        )
    if options["dropDuplicates"]:
        frame = frame.unique(keep="first", maintain_order=True)
    if options.get("impute"):
        frame = frame.with_columns(fill(column.name) for column in frame if 0 < column.null_count() < frame.height)
    if options.get("outliers"):
        frame = frame.with_columns(map(clip, INTEGERS + FLOATS))
    if options["renameColumns"]:
        frame = frame.rename(snake_case)
    if saveAs:
        frame.write_parquet(saveAs)


if __name__ == "__main__":
    report_timings(clean)
