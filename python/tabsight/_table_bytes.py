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


def table_bytes(source: Source, max_bytes: int) -> memoryview:
    """A file's own bytes, or a table as an Arrow IPC stream."""
    if isinstance(source, str | os.PathLike):
        path = Path(source).expanduser()
        _refuse_past(max_bytes, path.stat().st_size)
        return memoryview(path.read_bytes())
    batches = pa.RecordBatchReader.from_stream(_arrow_stream(source))
    sink = pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, batches.schema) as writer:
        for batch in batches:
            _refuse_past(max_bytes, sink.tell() + batch.nbytes)
            writer.write_batch(batch)
    return memoryview(sink.getvalue()).cast("B")


def _refuse_past(max_bytes: int, size: int) -> None:
    if size > max_bytes:
        raise ValueError(
            f"The table has more than {max_bytes:,} bytes, which is the most that goes to the browser. "
            'Show a part of it, raise `limits={"maxBytes": …}`, or use the tabsight command.'
        )


def _arrow_stream(source: Any) -> ArrowStream:
    # A Series is a table of one column. The class is asked, since a frame may have a column of this name.
    table = source.to_frame() if hasattr(type(source), "to_frame") else source
    pandas = sys.modules.get("pandas")
    if pandas and isinstance(table, pandas.DataFrame):
        from ._from_pandas import from_pandas

        table = from_pandas(table)
    if isinstance(table, ArrowStream):
        return table
    raise TypeError(
        f"tabsight cannot show a {type(source).__name__}. Pass a pandas or Polars DataFrame, "
        "another table with `__arrow_c_stream__`, or a file's path."
    )
