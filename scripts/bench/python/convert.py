"""Saves a Parquet file in a format that DuckDB does not write: convert.py FORMAT FROM TO."""

import sys
from pathlib import Path

import polars as pl


def convert(file_format: str, source: str, target: str) -> None:
    table = pl.scan_parquet(source)
    if file_format == "arrow":
        table.sink_ipc(target, compression="uncompressed")
    elif file_format == "xlsx":
        table.collect().write_excel(target, use_zip64=True)
    elif file_format == "utf-16":
        Path(target).write_text(table.collect().write_csv(), encoding="utf-16")
    else:
        raise ValueError(f"unknown format {file_format}")


if __name__ == "__main__":
    convert(*sys.argv[1:])
