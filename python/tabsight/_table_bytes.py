"""Turns what `show` was given into bytes that the browser can read."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias, runtime_checkable

import pyarrow as pa

if TYPE_CHECKING:
    import pandas as pd


@runtime_checkable
class ArrowStream(Protocol):
    def __arrow_c_stream__(self, requested_schema: Any = None) -> object: ...


Source: TypeAlias = "ArrowStream | pd.DataFrame | str | os.PathLike[str]"


def table_bytes(source: Source) -> memoryview:
    """A file's own bytes, or a table as an Arrow IPC stream."""
    if isinstance(source, str | os.PathLike):
        return memoryview(Path(source).expanduser().read_bytes())
    pandas = sys.modules.get("pandas")
    table = _from_pandas(source) if pandas and isinstance(source, pandas.DataFrame) else source
    if not isinstance(table, ArrowStream):
        raise TypeError(
            f"tabsight cannot show a {type(source).__name__}. Pass a pandas or Polars DataFrame, "
            "another table with `__arrow_c_stream__`, or a file's path."
        )
    batches = pa.RecordBatchReader.from_stream(table)
    sink = pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, batches.schema) as writer:
        for batch in batches:
            writer.write_batch(batch)
    return memoryview(sink.getvalue()).cast("B")


def _from_pandas(frame: "pd.DataFrame") -> pa.Table:
    # A named index is data. An unnamed one only numbers the rows, unless it holds labels or times.
    if any(frame.index.names) or frame.index.dtype.kind not in "iu":
        frame = frame.reset_index(allow_duplicates=True)
    columns = [_from_series(series) for _, series in frame.items()]
    return pa.table(columns, names=[str(name) for name in frame.columns])


def _from_series(series: "pd.Series[Any]") -> pa.Array:
    try:
        return pa.array(series)
    except (pa.ArrowException, OverflowError):
        # Arrow has no type for numbers mixed with words, which is just the kind of column that needs a look.
        return pa.array(series.astype("string"))
