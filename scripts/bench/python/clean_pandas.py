"""The same cleaning as a plain pandas script, which knows the columns' types and keeps no audit."""

from typing import Any

import numpy as np
import pandas as pd
from dirty_orders import BOOLEAN, DATE, FLOATS, INTEGERS, SPELLINGS, snake_case
from timing import report_timings


def clip(column: pd.Series, is_whole: bool) -> pd.Series:
    first, third = column.quantile([0.25, 0.75])
    fences = [first - 1.5 * (third - first), third + 1.5 * (third - first)]
    return column.clip(*([np.floor(fences[0]), np.ceil(fences[1])] if is_whole else fences))


def clean(path: str, options: dict[str, Any], saveAs: str | None = None) -> None:
    frame = pd.read_csv(path, dtype="string[pyarrow]", engine="c", keep_default_na=False, na_values=[""])
    if options["trim"]:
        frame = frame.apply(lambda column: column.str.strip())
    if options["missingValues"]:
        frame = frame.apply(lambda column: column.mask(column.str.lower().isin(SPELLINGS)))
    if options["dropEmptyColumns"]:
        frame = frame.dropna(axis="columns", how="all")
    if options["dropEmptyRows"]:
        frame = frame.dropna(how="all")
    if options["cast"]:
        frame[INTEGERS] = frame[INTEGERS].astype("Int64")
        frame[FLOATS] = frame[FLOATS].apply(lambda column: column.str.replace("[$,]", "", regex=True).astype("Float64"))
        frame[DATE] = pd.to_datetime(frame[DATE], format="%Y-%m-%d")
        frame[BOOLEAN] = frame[BOOLEAN].str.lower() == "yes"
    if options["dropDuplicates"]:
        frame = frame.drop_duplicates()
    if options.get("impute"):
        for name in frame.columns[frame.isna().any() & frame.notna().any()]:
            column = frame[name]
            frame[name] = column.fillna(column.median() if name in INTEGERS + FLOATS else column.mode()[0])
    if options.get("outliers"):
        for name in INTEGERS + FLOATS:
            frame[name] = clip(frame[name], name in INTEGERS)
    if options["renameColumns"]:
        frame = frame.rename(columns=snake_case)
    if saveAs:
        frame.to_parquet(saveAs, index=False)


if __name__ == "__main__":
    report_timings(clean)
