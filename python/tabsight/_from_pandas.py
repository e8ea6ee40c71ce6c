"""A pandas DataFrame as an Arrow table with the same values. It is imported only where pandas is."""

from typing import Any

import pandas as pd
import pyarrow as pa

# What pandas calls a column of objects of several types. Lists and dicts are "mixed" to it too.
MIXED = ("mixed", "mixed-integer")


def from_pandas(frame: pd.DataFrame) -> pa.Table:
    # A named index is data. An unnamed one only numbers the rows, unless it holds labels or times.
    if any(frame.index.names) or frame.index.dtype.kind not in "iu":
        frame = frame.reset_index(allow_duplicates=True)
    columns = [_from_series(series) for _, series in frame.items()]
    return pa.table(columns, names=[str(name) for name in frame.columns])


def _from_series(series: "pd.Series[Any]") -> pa.Array:
    if isinstance(series.dtype, pd.SparseDtype):
        series = pd.Series(series.to_numpy())
    # Arrow would keep only a period's ordinal number.
    if isinstance(series.dtype, pd.PeriodDtype):
        series = series.dt.start_time
    if _is_mixed(series) or _holds_intervals(series):
        return _as_text(series)
    try:
        return pa.array(series)
    except (pa.ArrowException, OverflowError):
        return _as_text(series)


def _is_mixed(series: "pd.Series[Any]") -> bool:
    """Arrow would force such values into the first one's type: 7 among dates into 1970-01-08, True into 1.0."""
    if series.dtype != object:
        return False
    values = series.dropna()
    kind = pd.api.types.infer_dtype(values)
    # To pandas a datetime is a date, and Arrow would drop its clock.
    return kind in (*MIXED, "date") and len(set(map(type, values))) > 1


def _holds_intervals(series: "pd.Series[Any]") -> bool:
    """The bins of `cut` and `qcut` are labels, which Arrow would turn into opaque pairs."""
    dtype = series.dtype.categories.dtype if isinstance(series.dtype, pd.CategoricalDtype) else series.dtype
    return isinstance(dtype, pd.IntervalDtype)


def _as_text(series: "pd.Series[Any]") -> pa.Array:
    return pa.array(series.astype("string"))
